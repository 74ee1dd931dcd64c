// DeBERTa v3 as an ONNX graph with int8 weights, for one pair of texts. It has no Cast: convert.ts says why.
import { DIMENSIONS, JUDGE_HEADS as HEADS } from '../shapes';
import { DISTANCES, distanceVectors, EPSILON, projectDistances } from './judge-distances';
import { Graph } from './graph';
import { roundRows, type Weights } from './weights';

const LAYERS = 12;
const HEAD_SIZE = DIMENSIONS / HEADS;
/** Attention sums three scores: word to word, word to distance, and distance to word. */
const SCORE_SCALE = 1 / Math.sqrt(3 * HEAD_SIZE);

/**
 * `words` holds the tokens' vectors. `spanStart` and `spanEnd` bound the rows of the distances that can occur among so
 * many tokens. `toKeys` gives, for each head, query and key, the row of their distance in that span, and `toQueries`
 * is its transpose.
 */
export function judgeGraph(weights: Weights): Uint8Array {
  const graph = new Graph();
  const words = graph.input('words', 'FLOAT', ['tokens', DIMENSIONS]);
  const spanStart = graph.input('spanStart', 'INT64', [1]);
  const spanEnd = graph.input('spanEnd', 'INT64', [1]);
  const toKeys = graph.input('toKeys', 'INT32', [HEADS, 'tokens', 'tokens']);
  const toQueries = graph.input('toQueries', 'INT32', [HEADS, 'tokens', 'tokens']);

  function normalise(name: string, value: string): string {
    const parameters = [graph.constant(weights(`${name}.weight`)), graph.constant(weights(`${name}.bias`))];
    return graph.apply('LayerNormalization', [value, ...parameters], { axis: -1, epsilon: EPSILON });
  }

  /**
   * The runtime rounds all tokens to 8 bits by one range, and a few of them have values that dwarf the others'. Scaling
   * each token by its own largest value first more than halves the error.
   */
  function dense(name: string, tokens: string, factor = 1): string {
    const bias = graph.constant(weights(`${name}.bias`).map((value) => value * factor));
    const matrix = weights(`${name}.weight`);
    const outputs = weights(`${name}.bias`).length;
    const width = matrix.length / outputs;
    const { values, scales } = roundRows(matrix, width);
    const transposed = values.map((_, at) => values[(at % outputs) * width + Math.floor(at / outputs)]!);
    const largest = graph.apply('ReduceMax', [graph.apply('Abs', [tokens])], { axes: [1] });
    const product = graph.apply('com.microsoft.DynamicQuantizeMatMul', [
      graph.apply('Div', [tokens, largest]),
      graph.constant(transposed, [width, outputs]),
      graph.constant(scales.map((scale) => scale * factor)),
    ]);
    return add(multiply(product, largest), bias);
  }

  /** The last two steps run on one token, so exact weights cost no time there. */
  function exactDense(name: string, value: string): string {
    const bias = weights(`${name}.bias`);
    const matrix = graph.constant(weights(`${name}.weight`), [bias.length, DIMENSIONS]);
    return graph.apply('Gemm', [value, matrix, graph.constant(bias)], { transB: 1 });
  }

  const add = (left: string, right: string): string => graph.apply('Add', [left, right]);
  const multiply = (left: string, right: string): string => graph.apply('Mul', [left, right]);
  const times = (left: string, right: string): string => graph.apply('MatMul', [left, right]);
  const transpose = (value: string, perm: number[]): string => graph.apply('Transpose', [value], { perm });
  const reshape = (value: string, ...shape: number[]): string =>
    graph.apply('Reshape', [value, graph.integers(...shape)]);
  const headRows = (value: string): string => transpose(reshape(value, -1, HEADS, HEAD_SIZE), [1, 0, 2]);
  const firstToken = (value: string, axis: number): string =>
    graph.apply('Slice', [value, graph.integers(0), graph.integers(1), graph.integers(axis)]);

  const distances = distanceVectors(weights);
  const span = [spanStart, spanEnd, graph.integers(2)];

  /** Scores each token against the distances, as the dense layer `name` projects them, and picks out `rows`. */
  function distanceScores(tokens: string, rows: string, name: string, factor = 1): string {
    const { values, scales } = roundRows(projectDistances(distances, weights, name), DISTANCES);
    const rounded = [
      graph.constant(values, [DIMENSIONS, DISTANCES]),
      graph.constant(scales.map((scale) => scale * factor)),
    ];
    const all = reshape(graph.apply('DequantizeLinear', rounded, { axis: 0 }), HEADS, HEAD_SIZE, DISTANCES);
    const scores = times(tokens, graph.apply('Slice', [all, ...span]));
    return graph.apply('GatherElements', [scores, rows], { axis: 2 });
  }

  /** Only the first token reaches the classifier, so the last layer computes no other. */
  function layer(name: string, state: string, isLast: boolean): string {
    const wanted = (value: string, axis: number): string => (isLast ? firstToken(value, axis) : value);
    const query = `${name}.attention.self.query_proj`;
    const key = `${name}.attention.self.key_proj`;
    const input = wanted(state, 0);
    const queries = headRows(dense(query, input, SCORE_SCALE));
    const keys = headRows(dense(key, state));
    const values = headRows(dense(`${name}.attention.self.value_proj`, state));
    const scores = [
      times(queries, transpose(keys, [0, 2, 1])),
      distanceScores(queries, wanted(toKeys, 1), key),
      transpose(distanceScores(keys, wanted(toQueries, 2), query, SCORE_SCALE), [0, 2, 1]),
    ].reduce(add);
    const mixed = times(graph.apply('Softmax', [scores], { axis: -1 }), values);
    const joined = dense(`${name}.attention.output.dense`, reshape(transpose(mixed, [1, 0, 2]), -1, DIMENSIONS));
    const attended = normalise(`${name}.attention.output.LayerNorm`, add(joined, input));
    const wide = graph.apply('com.microsoft.Gelu', [dense(`${name}.intermediate.dense`, attended)]);
    return normalise(`${name}.output.LayerNorm`, add(dense(`${name}.output.dense`, wide), attended));
  }

  let state = normalise('deberta.embeddings.LayerNorm', words);
  for (let index = 0; index < LAYERS; index++)
    state = layer(`deberta.encoder.layer.${index}`, state, index === LAYERS - 1);
  const pooled = graph.apply('com.microsoft.Gelu', [exactDense('pooler.dense', state)]);
  return graph.encode('probabilities', graph.apply('Softmax', [exactDense('classifier', pooled)], { axis: -1 }));
}
