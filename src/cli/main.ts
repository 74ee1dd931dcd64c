import { fstatSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import type { Terminal } from './command';
import { Output } from './output';
import { run } from './run';

/** Given by src/launch.ts. */
declare const IS_BEING_CACHED: boolean;

/** For a file, Node's own `stdout` takes a write that a full disk cut short for a whole one. */
function wholeWritesTo(fd: number): Writable {
  return new Writable({
    write(bytes: Buffer, _encoding, done) {
      try {
        writeFileSync(fd, bytes);
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });
}

const terminal: Terminal = {
  // Node opens standard input when it is first asked for, which most commands need not pay for.
  get stdin() {
    return process.stdin;
  },
  stdout: fstatSync(1).isFile() ? wholeWritesTo(1) : process.stdout,
  stderr: process.stderr,
  env: process.env,
  cwd: () => process.cwd(),
  keepsFlags: IS_BEING_CACHED,
};

let isCutShort = false;
// A reader that has seen enough, such as `head`, closes the pipe. That is no failure, and the work still has to finish.
terminal.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || isCutShort) return;
  isCutShort = true;
  process.exitCode = 1;
  new Output(terminal, false).error(`Could not write all of the output (${error.message}).`);
});
terminal.stderr.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = 1;
});
// Node ignores this signal, so that a file past its size limit is an error. write-file-atomic would make it fatal again.
if (process.platform !== 'win32') process.on('SIGXFSZ', () => undefined);

void run(process.argv.slice(2), terminal).then((status) => {
  process.exitCode ||= status;
});
