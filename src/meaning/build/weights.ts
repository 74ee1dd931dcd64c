import { DIMENSIONS, WORD_ROW_BYTES } from '../shapes';

/** Gives a tensor of a checkpoint by its name. */
export type Weights = (name: string) => Float32Array;

/** A safetensors file is the length of a JSON header, that header, and the tensors' bytes. */
export function readSafetensors(file: Buffer): Weights {
  const data = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.toString('utf8', 8, data)) as Record<
    string,
    { dtype: string; data_offsets: [number, number] }
  >;
  return (name) => {
    const entry = header[name];
    if (entry?.dtype !== 'F32') throw new Error(`The checkpoint has no float tensor ${name}.`);
    const [start, end] = entry.data_offsets;
    return new Float32Array(file.buffer, file.byteOffset + data + start, (end - start) / 4);
  };
}

/** Rounds each row to int8, with a scale of its own. */
export function roundRows(matrix: Float32Array, width: number): { values: Int8Array; scales: Float32Array } {
  const values = new Int8Array(matrix.length);
  const scales = new Float32Array(matrix.length / width);
  for (let row = 0; row < scales.length; row++) {
    const start = row * width;
    let largest = 0;
    for (let at = start; at < start + width; at++) largest = Math.max(largest, Math.abs(matrix[at]!));
    const scale = (scales[row] = largest / 127 || 1);
    for (let at = start; at < start + width; at++) values[at] = Math.round(matrix[at]! / scale);
  }
  return { values, scales };
}

/** The table of word vectors, as `models/judge.ts` reads it: for each word its scale, and then its values. */
export function wordTable(matrix: Float32Array): Buffer {
  const { values, scales } = roundRows(matrix, DIMENSIONS);
  const table = Buffer.alloc(scales.length * WORD_ROW_BYTES);
  scales.forEach((scale, row) => {
    table.writeFloatLE(scale, row * WORD_ROW_BYTES);
    table.set(values.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS), row * WORD_ROW_BYTES + 4);
  });
  return table;
}
