// DeBERTa v3 as an ONNX graph with int8 weights, for one pair of texts.
import { onnx } from 'onnx-proto';
import { DIMENSIONS, JUDGE_HEADS as HEADS, JUDGE_TOKENS } from '../shapes';
import { Graph } from './graph';
import { roundRows, type Weights } from './weights';

const LAYERS = 12;
const HEAD_SIZE = DIMENSIONS / HEADS;
/** The row of the checkpoint's table of distances that stands for a distance of 0. */
const SAME_PLACE = 256;
/** Attention sums three scores: word to word, word to distance, and distance to word. */
const SCORE_SCALE = 1 / Math.sqrt(3 * HEAD_SIZE);

/**
 * `words` holds the tokens' vectors. `spanStart` and `spanEnd` bound the rows of the distances that can occur among so
 * many tokens. `toKeys` gives, for each head, query and key, the row of their distance in that span, and `toQueries`
 * is its transpose.
 */
export function judgeGraph(weights: Weights): Uint8Array {
  const graph = new Graph();
  const words = graph.input('words', 'float', ['tokens', DIMENSIONS]);
  const spanStart = graph.input('spanStart', 'int32', [1]);
  const spanEnd = graph.input('spanEnd', 'int32', [1]);
  const toKeys = graph.input('toKeys', 'int32', [HEADS, 'tokens', 'tokens']);
  const toQueries = graph.input('toQueries', 'int32', [HEADS, 'tokens', 'tokens']);

  function normalise(name: string, value: string): string {
    const parameters = [graph.constant(weights(`${name}.weight`)), graph.constant(weights(`${name}.bias`))];
    return graph.apply('LayerNormalization', [value, ...parameters], { axis: -1, epsilon: 1e-7 });
  }

  function dense(name: string, factor = 1): (value: string) => string {
    const bias = weights(`${name}.bias`).map((value) => value * factor);
    const matrix = weights(`${name}.weight`);
    const width = matrix.length / bias.length;
    const { values, scales } = roundRows(matrix, width);
    const transposed = values.map((_, at) => values[(at % bias.length) * width + Math.floor(at / bias.length)]!);
    const parameters = [
      graph.constant(transposed, [width, bias.length]),
      graph.constant(scales.map((scale) => scale * factor)),
      '',
      graph.constant(bias),
    ];
    return (value) => graph.apply('com.microsoft.DynamicQuantizeMatMul', [value, ...parameters]);
  }

  /** The last two steps run on one token, so exact weights cost no time there. */
  function exactDense(name: string, value: string): string {
    const bias = weights(`${name}.bias`);
    const matrix = graph.constant(weights(`${name}.weight`), [bias.length, DIMENSIONS]);
    return graph.apply('Gemm', [value, matrix, graph.constant(bias)], { transB: 1 });
  }

  const add = (left: string, right: string): string => graph.apply('Add', [left, right]);
  const times = (left: string, right: string): string => graph.apply('MatMul', [left, right]);
  const transpose = (value: string, perm: number[]): string => graph.apply('Transpose', [value], { perm });
  const reshape = (value: string, ...shape: number[]): string =>
    graph.apply('Reshape', [value, graph.integers(...shape)]);
  const headRows = (value: string): string => transpose(reshape(value, -1, HEADS, HEAD_SIZE), [1, 0, 2]);
  const headColumns = (value: string): string => transpose(reshape(value, -1, HEADS, HEAD_SIZE), [1, 2, 0]);
  const firstToken = (value: string, axis: number): string =>
    graph.apply('Slice', [value, graph.integers(0), graph.integers(1), graph.integers(axis)]);

  const distanceRows = weights('deberta.encoder.rel_embeddings.weight').subarray(
    (SAME_PLACE - JUDGE_TOKENS + 1) * DIMENSIONS,
    (SAME_PLACE + JUDGE_TOKENS) * DIMENSIONS,
  );
  const distances = normalise(
    'deberta.encoder.LayerNorm',
    graph.constant(distanceRows, [2 * JUDGE_TOKENS - 1, DIMENSIONS]),
  );
  const span = [spanStart, spanEnd].map((bound) =>
    graph.apply('Cast', [bound], { to: onnx.TensorProto.DataType.INT64 }),
  );

  /** The projected distances are constants, which the runtime computes once, as it loads the graph. */
  function distanceScores(tokens: string, projected: string, rows: string): string {
    const inSpan = graph.apply('Slice', [headColumns(projected), ...span, graph.integers(2)]);
    return graph.apply('GatherElements', [times(tokens, inSpan), rows], { axis: 2 });
  }

  /** Only the first token reaches the classifier, so the last layer computes no other. */
  function layer(name: string, state: string, isLast: boolean): string {
    const wanted = (value: string, axis: number): string => (isLast ? firstToken(value, axis) : value);
    const asQuery = dense(`${name}.attention.self.query_proj`, SCORE_SCALE);
    const asKey = dense(`${name}.attention.self.key_proj`);
    const input = wanted(state, 0);
    const queries = headRows(asQuery(input));
    const keys = headRows(asKey(state));
    const values = headRows(dense(`${name}.attention.self.value_proj`)(state));
    const scores = [
      times(queries, transpose(keys, [0, 2, 1])),
      distanceScores(queries, asKey(distances), wanted(toKeys, 1)),
      transpose(distanceScores(keys, asQuery(distances), wanted(toQueries, 2)), [0, 2, 1]),
    ].reduce(add);
    const mixed = times(graph.apply('Softmax', [scores], { axis: -1 }), values);
    const joined = dense(`${name}.attention.output.dense`)(reshape(transpose(mixed, [1, 0, 2]), -1, DIMENSIONS));
    const attended = normalise(`${name}.attention.output.LayerNorm`, add(joined, input));
    const wide = graph.apply('com.microsoft.Gelu', [dense(`${name}.intermediate.dense`)(attended)]);
    return normalise(`${name}.output.LayerNorm`, add(dense(`${name}.output.dense`)(wide), attended));
  }

  let state = normalise('deberta.embeddings.LayerNorm', words);
  for (let index = 0; index < LAYERS; index++)
    state = layer(`deberta.encoder.layer.${index}`, state, index === LAYERS - 1);
  const pooled = graph.apply('com.microsoft.Gelu', [exactDense('pooler.dense', state)]);
  return graph.encode('probabilities', graph.apply('Softmax', [exactDense('classifier', pooled)], { axis: -1 }));
}
