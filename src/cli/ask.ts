import { createInterface } from 'node:readline';
import type { Terminal } from './command';

/** Asks at the terminal. Anything but a yes is a no. */
export async function answersYes({ stdin, stderr }: Terminal, question: string): Promise<boolean> {
  const prompt = createInterface({ input: stdin, output: stderr });
  const answer = await new Promise<string>((resolve) => {
    prompt.on('close', () => resolve(''));
    prompt.question(`${question} [y/N] `, resolve);
  });
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}
