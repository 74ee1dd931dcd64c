import { onnx } from 'onnx-proto';
import type { ModelFile } from '../installation';
import { obtain, type DownloadOptions } from './download';
import { judgeGraph } from './judge-graph';
import { SOURCES } from './sources';
import { readSafetensors, wordTable } from './weights';

/** Makes the model files that ship from those that were published. */
export async function convertModels(options: DownloadOptions): Promise<Record<ModelFile, Uint8Array>> {
  const embedder = await obtain(SOURCES.embedder, options);
  const embedderTokenizer = await obtain(SOURCES.embedderTokenizer, options);
  const judgeTokenizer = await obtain(SOURCES.judgeTokenizer, options);
  const judge = readSafetensors(await obtain(SOURCES.judge, options));
  options.report('Converting the models');
  return {
    'embedder.onnx': withFloatMask(embedder),
    'embedder.tokenizer.json': trimTokenizer(embedderTokenizer),
    'judge.onnx': judgeGraph(judge),
    'judge.words': wordTable(judge('deberta.embeddings.word_embeddings.weight')),
    'judge.tokenizer.json': trimTokenizer(judgeTokenizer),
  };
}

/**
 * Leaves the graph no Cast to run. In the runtime, Cast is one function of 490 kB, and once it has run often enough, V8
 * takes over 200 MB to optimise it.
 */
function withFloatMask(file: Buffer): Uint8Array {
  const model = onnx.ModelProto.decode(file);
  const mask = model.graph!.input!.find(({ name }) => name === 'attention_mask')!;
  mask.type!.tensorType!.elemType = onnx.TensorProto.DataType.FLOAT;
  model.graph!.valueInfo = [];
  return onnx.ModelProto.encode(model).finish();
}

/** Soul adds the marks around a text itself, so "[SEP]" in a text stays text. The library never reads a charsmap. */
function trimTokenizer(file: Buffer): Buffer {
  const tokenizer = { ...(JSON.parse(file.toString()) as object), added_tokens: [], truncation: null, padding: null };
  return Buffer.from(JSON.stringify(tokenizer, (key, value: unknown) => (key === 'precompiled_charsmap' ? '' : value)));
}
