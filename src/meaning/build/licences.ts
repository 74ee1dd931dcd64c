import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { EMBEDDER, JUDGE } from './sources';

/** The text of a licence that a package ships, from a given line of it on. */
function licenceText(entryPoint: string, path: string, from: string): string {
  const text = readFileSync(join(dirname(require.resolve(entryPoint)), path), 'utf8');
  if (!text.includes(from)) throw new Error(`The licence of ${entryPoint} no longer says "${from}".`);
  return text.slice(text.indexOf(from)).trim();
}

/** Neither model nor the runtime comes with a licence file, so the standard texts are taken from other packages. */
export function licences(): string {
  const origin = ({ repository, revision }: typeof JUDGE): string =>
    `https://huggingface.co/${repository}, revision ${revision}`;
  return `${[
    `embedder.*: all-MiniLM-L6-v2 by Sentence Transformers (Apache-2.0), from ${origin(EMBEDDER)}.`,
    `judge.*: nli-deberta-v3-xsmall by Sentence Transformers (Apache-2.0), from ${origin(JUDGE)}. ` +
      'It was trained from DeBERTa v3, Copyright (c) Microsoft Corporation (MIT).',
    "Soul has rounded the judge's weights to 8 bits, written them as ONNX, and removed unused parts of both tokenizers.",
    'ort-*: ONNX Runtime, Copyright (c) Microsoft Corporation (MIT). The notices of its own parts are at ' +
      'https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt.',
    'MIT License',
    licenceText('onnx-proto', '../LICENSE', 'Permission is hereby granted'),
    licenceText('@huggingface/tokenizers', '../LICENSE', 'Apache License'),
  ].join('\n\n')}\n`;
}
