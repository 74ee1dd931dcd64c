import * as fs from 'node:fs';
import path from 'node:path';
import { explainingIo, unlessMissing, writeWhole } from '../../store/files';

/** The bytes of a regular file. Null for one that is not there, and for a device or a pipe. */
export function readUserFile(file: string): Buffer | null {
  return explainingIo(`read ${file}`, () =>
    unlessMissing(() => fs.statSync(file))?.isFile() ? fs.readFileSync(file) : null,
  );
}

/** Replaces a file of the user's whole or not at all. A link to it stays a link, and its permissions stay. */
export function writeUserFile(file: string, bytes: Uint8Array): void {
  explainingIo(`write ${file}`, () => {
    const stats = unlessMissing(() => fs.statSync(file));
    if (!stats) fs.mkdirSync(path.dirname(file), { recursive: true });
    // A device, a pipe, and a link whose target is yet to be made, would all be replaced by a rename.
    if (stats ? !stats.isFile() : fs.lstatSync(file, { throwIfNoEntry: false })) return fs.writeFileSync(file, bytes);
    // A rename would also get past a file that was made read-only on purpose.
    if (stats) fs.accessSync(file, fs.constants.W_OK);
    writeWhole(file, bytes);
  });
}
