import { SoulError } from '../core/errors';

export class DamagedFile extends SoulError {
  constructor(
    readonly file: string,
    problem: string,
  ) {
    const remedy = 'Nothing was changed. Run "soul doctor --repair" to recover from the backups and logs.';
    super('damaged-store', `${file} ${problem}. ${remedy}`);
  }
}

export class MissingFile extends DamagedFile {}

export function newerSchema(file: string, found: number, known: number): SoulError {
  return new SoulError(
    'newer-store',
    `${file} was written by a newer Soul (schema ${found}; this one knows ${known}). Nothing was changed. ` +
      'Update Soul, then restart this window or server.',
  );
}
