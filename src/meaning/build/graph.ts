import { onnx } from 'onnx-proto';

const { FLOAT, INT8, INT64 } = onnx.TensorProto.DataType;
const { AttributeType } = onnx.AttributeProto;
const MICROSOFT = 'com.microsoft';

/** Writes an ONNX graph. Each method adds a value to it, and gives that value's name. */
export class Graph {
  private readonly nodes: onnx.INodeProto[] = [];
  private readonly constants: onnx.ITensorProto[] = [];
  private readonly inputs: onnx.IValueInfoProto[] = [];

  /** A dimension that is a name varies from run to run. */
  input(name: string, type: 'FLOAT' | 'INT32' | 'INT64', dimensions: (number | string)[]): string {
    const dim = dimensions.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
    this.inputs.push({ name, type: { tensorType: { elemType: onnx.TensorProto.DataType[type], shape: { dim } } } });
    return name;
  }

  constant(data: Float32Array | Int8Array | BigInt64Array, dims: number[] = [data.length]): string {
    const name = `c${this.constants.length}`;
    const dataType = data instanceof Float32Array ? FLOAT : data instanceof Int8Array ? INT8 : INT64;
    this.constants.push({
      name,
      dims,
      dataType,
      rawData: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
    });
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** An operator of ONNX or, as `com.microsoft.Name`, one of the runtime's own. */
  apply(operator: string, input: string[], attributes: Record<string, number | number[]> = {}): string {
    const name = `v${this.nodes.length}`;
    this.nodes.push({
      opType: operator.replace(`${MICROSOFT}.`, ''),
      domain: operator.startsWith(MICROSOFT) ? MICROSOFT : '',
      input,
      output: [name],
      attribute: Object.entries(attributes).map(([name, value]) => {
        if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
        if (Number.isInteger(value)) return { name, type: AttributeType.INT, i: value };
        return { name, type: AttributeType.FLOAT, f: value };
      }),
    });
    return name;
  }

  /** The model's file, with `value` as its one output. */
  encode(outputName: string, value: string): Uint8Array {
    return onnx.ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: '', version: 17 },
        { domain: MICROSOFT, version: 1 },
      ],
      graph: {
        name: outputName,
        node: [...this.nodes, { opType: 'Identity', input: [value], output: [outputName] }],
        initializer: this.constants,
        input: this.inputs,
        output: [{ name: outputName, type: { tensorType: { elemType: FLOAT } } }],
      },
    }).finish();
  }
}
