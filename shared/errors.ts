/** A mistake in a user's input. Its message says how to fix it, so it is shown without a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

export const asError = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** For `catch`: throws the error again, with `context` before its message. */
export const failWith =
  (context: string) =>
  (cause: unknown): never => {
    throw new Error(`${context}: ${asError(cause).message}`, { cause });
  };

/** Waits for all tasks, then throws if any failed. */
export async function allOrThrow(tasks: readonly Promise<unknown>[]): Promise<void> {
  const results = await Promise.allSettled(tasks);
  throwIfAny(results.flatMap((result) => (result.status === 'rejected' ? asError(result.reason) : [])));
}

export function throwIfAny(errors: readonly Error[]): void {
  if (errors.length > 0)
    throw new AggregateError(errors, [...new Set(errors.map(({ message }) => message))].join('; '));
}
