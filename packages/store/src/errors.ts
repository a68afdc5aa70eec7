export class StoreError extends Error {
  override readonly name = "StoreError";

  constructor(
    readonly kind: "cannot_open" | "too_new",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
