// The sizes that the conversion, the models and the vector files agree on.

/** The length of a vector, in both models. */
export const DIMENSIONS = 384;

/** Names what makes the vectors. It must change whenever they would: another model, window or pooling. */
export const EMBEDDER_ID = 'minilm-l6-v2-1';

/** The most tokens of a pair, with its three marks. Up to here, DeBERTa has a row of its own for each distance. */
export const JUDGE_TOKENS = 128;
export const JUDGE_HEADS = 6;

/** A row of the judge's word table: a float scale, and int8 values. */
export const WORD_ROW_BYTES = 4 + DIMENSIONS;
