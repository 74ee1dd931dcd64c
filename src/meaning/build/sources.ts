/** A file on Hugging Face, pinned so that every build makes the same models. */
export interface Source {
  repository: string;
  revision: string;
  path: string;
  bytes: number;
  sha256: string;
}

export const EMBEDDER = { repository: 'Xenova/all-MiniLM-L6-v2', revision: '751bff37182d3f1213fa05d7196b954e230abad9' };
export const JUDGE = {
  repository: 'cross-encoder/nli-deberta-v3-xsmall',
  revision: 'a150876415327c80daeff35ca6f68f5ed8cf5c24',
};

export const SOURCES = {
  embedder: {
    ...EMBEDDER,
    path: 'onnx/model_quantized.onnx',
    bytes: 22_972_370,
    sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
  embedderTokenizer: {
    ...EMBEDDER,
    path: 'tokenizer.json',
    bytes: 711_661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
  judge: {
    ...JUDGE,
    path: 'model.safetensors',
    bytes: 283_353_172,
    sha256: '4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9',
  },
  judgeTokenizer: {
    ...JUDGE,
    path: 'tokenizer.json',
    bytes: 8_656_624,
    sha256: '5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964',
  },
} satisfies Record<string, Source>;
