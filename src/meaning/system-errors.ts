/** Undefined when `work` fails with one of these codes of the system. Every other failure is thrown. */
export function unless<Result>(codes: string[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
