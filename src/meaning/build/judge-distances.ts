// DeBERTa attends to the distance between two tokens as well as to the tokens. The distances' vectors depend on no
// text, and projecting them would be half of each run, so the build does it.
import { DIMENSIONS, JUDGE_TOKENS } from '../shapes';
import type { Weights } from './weights';

export const DISTANCES = 2 * JUDGE_TOKENS - 1;
/** Keeps a layer normalisation from dividing by 0. */
export const EPSILON = 1e-7;
/** The row of the checkpoint's table that stands for a distance of 0. */
const SAME_PLACE = 256;

/** The normalised vector of each distance, from the most negative on. */
export function distanceVectors(weights: Weights): Float32Array[] {
  const table = weights('deberta.encoder.rel_embeddings.weight');
  const gain = weights('deberta.encoder.LayerNorm.weight');
  const bias = weights('deberta.encoder.LayerNorm.bias');
  return Array.from({ length: DISTANCES }, (_, index) => {
    const row = SAME_PLACE - JUDGE_TOKENS + 1 + index;
    const vector = table.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);
    const mean = vector.reduce((sum, value) => sum + value) / DIMENSIONS;
    const variance = vector.reduce((sum, value) => sum + (value - mean) ** 2, 0) / DIMENSIONS;
    return vector.map((value, at) => ((value - mean) / Math.sqrt(variance + EPSILON)) * gain[at]! + bias[at]!);
  });
}

/** Puts the vectors through the dense layer `name`. The result has a row for each output, and a column for each vector. */
export function projectDistances(vectors: Float32Array[], weights: Weights, name: string): Float32Array {
  const matrix = weights(`${name}.weight`);
  const bias = weights(`${name}.bias`);
  return new Float32Array(DIMENSIONS * DISTANCES).map((_, index) => {
    const output = Math.floor(index / DISTANCES);
    const vector = vectors[index % DISTANCES]!;
    let sum = bias[output]!;
    const row = output * DIMENSIONS;
    for (let at = 0; at < vector.length; at++) sum += vector[at]! * matrix[row + at]!;
    return sum;
  });
}
