import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { EMBEDDER_ID } from '../../src/meaning/shapes';
import { HEADER_BYTES } from '../../src/meaning/vector-index';
import { encodeRecord, RECORD_BYTES } from '../../src/meaning/vector-record';
import { VectorFile } from '../../src/meaning/vectors';
import { cosine } from '../meaning/support';
import { entriesFor, range, vectorFor } from './support';

describe('the vector file', () => {
  let home, folder, file, vectors: VectorFile;
  const open = () => new VectorFile(home, 'store');
  const holdsBytesOf = (key) => {
    const part = encodeRecord(key, vectorFor(key)).subarray(100, 130);
    return fs.readdirSync(folder).some((name) => fs.readFileSync(path.join(folder, name)).includes(part));
  };

  async function atOnce(...jobs) {
    const children = jobs.map((job) => fork(path.join(__dirname, 'other-process.ts'), [home, ...job]));
    await Promise.all(children.map((child) => once(child, 'message')));
    for (const child of children) child.send('go');
    for (const [status] of await Promise.all(children.map((child) => once(child, 'exit')))) assert.equal(status, 0);
  }

  beforeEach(() => {
    home = fs.mkdtempSync(path.join(os.tmpdir(), 'soul-test-'));
    folder = path.join(home, 'vectors', 'store');
    file = path.join(folder, `${EMBEDDER_ID}.vectors`);
    vectors = open();
  });
  afterEach(() => fs.rmSync(home, { recursive: true, force: true }));

  it('gives back what was added, under the smallest and the largest key', () => {
    const keys = [0, 7, Number.MAX_SAFE_INTEGER];
    vectors.add(entriesFor(keys));
    for (const key of keys) assert.ok(cosine(open().get(key), vectorFor(key)) > 0.9999);
    assert.deepEqual(vectors.missing([1, ...keys, 2]), [1, 2]);
    const [known, unknown] = vectors.similarities(vectorFor(0), [7, 8]);
    assert.ok(Math.abs(known - cosine(vectorFor(0), vectorFor(7))) < 0.002);
    assert.equal(unknown, undefined);
  });

  it('finds the nearest among more vectors than it scores exactly', () => {
    vectors.add(entriesFor(range(1, 3000)));
    const second = vectorFor(5);
    const query = vectorFor(2900).map((value, at) => 0.8 * value + 0.6 * second[at]);
    const keys = open()
      .nearest(query, 2)
      .map(({ key }) => key);
    assert.deepEqual(keys, [2900, 5]);
    assert.equal(vectors.nearest(query, 5000).length, 3000);
  });

  it('gives a key once, though two processes appended it', () => {
    vectors.add(entriesFor([1, 2, 2]));
    fs.appendFileSync(file, encodeRecord(1, vectorFor(1)));
    assert.equal(vectors.nearest(vectorFor(1), 10).length, 2);
    vectors.keepOnly([1, 2]);
    assert.equal(fs.statSync(file).size, HEADER_BYTES + 2 * RECORD_BYTES);
  });

  it('refuses a wrong key or vector, and writes none of that call', () => {
    const wrong = [
      { key: -1, vector: vectorFor(1) },
      { key: 0.5, vector: vectorFor(1) },
      { key: 2, vector: new Float32Array(768).fill(1) },
      { key: 2, vector: vectorFor(1).with(3, NaN) },
    ];
    for (const entry of wrong) assert.throws(() => vectors.add([...entriesFor([1]), entry]), RangeError);
    assert.deepEqual(vectors.missing([1]), [1]);
  });

  it('writes nothing to read, and never makes a home', () => {
    assert.deepEqual(vectors.nearest(vectorFor(1), 3), []);
    vectors.remove([1]);
    vectors.keepOnly([1]);
    assert.deepEqual(fs.readdirSync(home), []);
    fs.rmdirSync(home);
    vectors.add(entriesFor([1]));
    assert.ok(!fs.existsSync(home));
  });

  it('is for the user alone, also after a rewrite', function () {
    if (process.platform === 'win32') this.skip();
    const modes = () => [path.dirname(folder), folder, file].map((name) => fs.statSync(name).mode & 0o777);
    vectors.add(entriesFor([1, 2]));
    assert.deepEqual(modes(), [0o700, 0o700, 0o600]);
    vectors.remove([1]);
    assert.deepEqual(modes(), [0o700, 0o700, 0o600]);
  });

  it("never mixes in another model's or another store's vectors", () => {
    vectors.add(entriesFor([1]));
    fs.renameSync(file, path.join(folder, 'other-model.vectors'));
    new VectorFile(home, 'other').add(entriesFor([2]));
    assert.deepEqual(vectors.missing([1, 2]), [1, 2]);
  });

  it('sees a rewrite by another, even one that leaves the size and the last record as they were', () => {
    vectors.add(entriesFor([1, 2, 3]));
    assert.deepEqual(vectors.missing([1, 4]), [4]);
    open().remove([1, 3]);
    open().add(entriesFor([4, 3]));
    assert.deepEqual(vectors.missing([1, 2, 3, 4]), [1]);
    fs.rmSync(file);
    assert.deepEqual(vectors.missing([2]), [2]);
  });

  it('loses only the record that was torn, wherever the tear is', () => {
    vectors.add(entriesFor([1, 2]));
    const whole = fs.readFileSync(file);
    for (let length = 0; length < whole.length; length += length < 40 ? 1 : 7) {
      fs.writeFileSync(file, whole.subarray(0, length));
      const reader = open();
      reader.add(entriesFor([3, 4]));
      const lost = length < HEADER_BYTES + RECORD_BYTES ? [1, 2] : [2];
      assert.deepEqual(reader.missing([1, 2, 3, 4]), lost, `torn at ${length}`);
    }
  });

  it('ignores damaged records, and takes their vectors again', () => {
    const keys = range(1, 20);
    vectors.add(entriesFor(keys));
    const whole = fs.readFileSync(file);
    const damage = [fc.nat(whole.length - 1), fc.integer({ min: 1, max: 1000 }), fc.constantFrom(0, 255, 'SVec')];
    const property = fc.property(...damage, fc.boolean(), (start, length, filler, wasOpen) => {
      fs.writeFileSync(file, whole);
      const reader = open();
      if (wasOpen) reader.missing(keys);
      const damaged = Buffer.from(whole).fill(filler, start, Math.min(whole.length, start + length));
      fs.writeFileSync(file, damaged);
      const recordOf = (bytes, key) =>
        bytes.subarray(HEADER_BYTES + (key - 1) * RECORD_BYTES).subarray(0, RECORD_BYTES);
      const hit = keys.filter((key) => !recordOf(whole, key).equals(recordOf(damaged, key)));
      for (const key of keys) assert.equal(reader.get(key) === undefined, hit.includes(key));
      assert.deepEqual(reader.missing(keys), hit);
      reader.add(entriesFor(hit));
      for (const key of keys) assert.ok(cosine(reader.get(key), vectorFor(key)) > 0.9999);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("purges a vector's bytes from torn records, other models' files and an unfinished rewrite", () => {
    vectors.add(entriesFor(range(1, 2100)));
    for (const name of ['other-model.vectors', 'killed.tmp']) fs.copyFileSync(file, path.join(folder, name));
    fs.appendFileSync(file, encodeRecord(9000, vectorFor(9000)).subarray(0, 300));
    assert.ok(holdsBytesOf(2) && holdsBytesOf(9000));
    vectors.remove([2, 9000]);
    assert.ok(!holdsBytesOf(2) && !holdsBytesOf(9000));
    assert.deepEqual(open().missing(range(1, 2100)), [2]);
  });

  it('keeps only the vectors that are wanted', () => {
    vectors.add(entriesFor([1, 2, 3]));
    vectors.keepOnly([2, 4]);
    assert.deepEqual(open().missing([1, 2, 3, 4]), [1, 3, 4]);
  });

  it('keeps every vector of processes that append at once', async () => {
    await atOnce(['add', 0, 300], ['add', 200, 300], ['add', 500, 300]);
    assert.deepEqual(vectors.missing(range(0, 800)), []);
  });

  it('brings back no vector when processes purge at once', async () => {
    vectors.add(entriesFor(range(0, 500)));
    await atOnce(['remove', 0, 30], ['remove', 30, 30]);
    assert.deepEqual(range(0, 60).filter(holdsBytesOf), []);
  });
});
