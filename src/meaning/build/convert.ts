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
    'embedder.onnx': embedder,
    'embedder.tokenizer.json': trimTokenizer(embedderTokenizer),
    'judge.onnx': judgeGraph(judge),
    'judge.words': wordTable(judge('deberta.embeddings.word_embeddings.weight')),
    'judge.tokenizer.json': trimTokenizer(judgeTokenizer),
  };
}

/** Soul adds the marks around a text itself, so "[SEP]" in a text stays text. The library never reads a charsmap. */
function trimTokenizer(file: Buffer): Buffer {
  const tokenizer = { ...(JSON.parse(file.toString()) as object), added_tokens: [], truncation: null, padding: null };
  return Buffer.from(JSON.stringify(tokenizer, (key, value: unknown) => (key === 'precompiled_charsmap' ? '' : value)));
}
