import { Tokenizer } from '@huggingface/tokenizers';
import { Tensor } from 'onnxruntime-web';
import { DIMENSIONS } from '../shapes';
import { openSession, readChecked } from './runtime';

const START = 101;
const END = 102;
/** The model is published for 256 tokens, two of which are the marks. */
const WINDOW = 254;

export type Embedder = (text: string) => Promise<Float32Array>;

/** Each text runs alone. In a batch, the runtime would round it to 8 bits by the range of the others. */
export async function loadEmbedder(dist: string): Promise<Embedder> {
  const tokenizer = new Tokenizer(JSON.parse(readChecked(dist, 'embedder.tokenizer.json').toString()) as object, {});
  const session = await openSession(dist, 'embedder.onnx');

  async function tokenVectors(ids: number[]): Promise<Float32Array> {
    const tensor = (values: BigInt64Array): Tensor => new Tensor('int64', values, [1, ids.length]);
    const output = await session.run({
      input_ids: tensor(BigInt64Array.from(ids, BigInt)),
      attention_mask: new Tensor('float32', new Float32Array(ids.length).fill(1), [1, ids.length]),
      token_type_ids: tensor(new BigInt64Array(ids.length)),
    });
    return output.last_hidden_state!.data as Float32Array;
  }

  return async (text) => {
    const sum = new Float32Array(DIMENSIONS);
    for (const window of windows(tokenizer.encode(text, { add_special_tokens: false }).ids)) {
      const vectors = await tokenVectors([START, ...window, END]);
      for (let at = 0; at < vectors.length; at++) sum[at % DIMENSIONS]! += vectors[at]!;
    }
    const length = Math.hypot(...sum);
    return sum.map((value) => value / length);
  };
}

/** As few parts as fit the model, all of about one length. */
function windows(ids: number[]): number[][] {
  const count = Math.max(1, Math.ceil(ids.length / WINDOW));
  const size = Math.ceil(ids.length / count);
  return Array.from({ length: count }, (_, index) => ids.slice(index * size, (index + 1) * size));
}
