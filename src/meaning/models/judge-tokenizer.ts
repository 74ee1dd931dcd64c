import { Tokenizer } from '@huggingface/tokenizers';

type Piece = [text: string, score: number];

interface TokenizerFile {
  model: { vocab: Piece[]; unk_id: number };
}

/** The first ids are marks, such as "[SEP]", which no text may spell. */
const MARKS = 4;

/**
 * Gives the ids of a text's tokens, without marks. The library would build a tree of all 128,000 pieces, which takes
 * more memory than the model. So it is given, for each text, only the pieces that occur in that text.
 */
export function judgeTokenizer(json: string): (text: string) => number[] {
  const file = JSON.parse(json) as TokenizerFile;
  const { vocab, unk_id: unknown } = file.model;
  const ids = new Map<string, number>();
  for (let id = MARKS; id < vocab.length; id++) ids.set(vocab[id]![0], id);
  const scores = Float64Array.from(vocab, ([, score]) => score);
  const longest = vocab.reduce((most, [text]) => Math.max(most, text.length), 0);
  // The library scores an unknown character by the lowest score that it is given.
  const unknownPiece: Piece = ['\0', scores.reduce((lowest, score) => Math.min(lowest, score))];
  file.model.vocab = [];

  const tokenizerOf = (pieces: Piece[]): Tokenizer =>
    new Tokenizer({ ...file, model: { ...file.model, unk_id: 0, vocab: [unknownPiece, ...pieces] } }, {});
  const { normalizer } = tokenizerOf([]);

  return (text) => {
    const spelled = `▁${normalizer!.normalize(text).replaceAll(' ', '▁')}`;
    const pieces = new Map<string, number>();
    for (let start = 0; start < spelled.length; start++) {
      for (let end = Math.min(start + longest, spelled.length); end > start; end--) {
        const piece = spelled.slice(start, end);
        const id = ids.get(piece);
        if (id !== undefined) pieces.set(piece, scores[id]!);
      }
    }
    return tokenizerOf([...pieces])
      .tokenize(text)
      .map((piece) => ids.get(piece) ?? unknown);
  };
}
