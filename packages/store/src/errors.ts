export class StoreError extends Error {
  override readonly name = "StoreError";

  constructor(
    readonly kind: "cannot_open" | "unavailable" | "too_new",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

// The last three are PostgreSQL's classes for a lost connection, a lack of resources and a shutdown.
const passingCodes =
  /^(SQLITE_(FULL|IOERR|BUSY)|ENOSPC|EDQUOT|ECONN|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN|08|53|57)/;

/** Whether this error can end with no change of settings, as a full disk or a server's restart does. */
export function isOutage(error: unknown): boolean {
  const { code = "", message = "" } = (error ?? {}) as NodeJS.ErrnoException;
  // pg gives these no code.
  return (
    passingCodes.test(code) || /^Connection terminated|^timeout exceeded|is not queryable$/.test(message)
  );
}
