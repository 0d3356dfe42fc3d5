// Calls that first wait for the WebAssembly.

export type Later<Call extends (...args: never[]) => unknown> = (
  ...args: Parameters<Call>
) => Promise<ReturnType<Call>>;

export function later<Args extends unknown[], Result>(
  load: () => Promise<unknown>,
  call: (...args: Args) => Result,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    await load();
    return call(...args);
  };
}
