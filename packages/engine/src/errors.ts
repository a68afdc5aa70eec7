/** The options can't work. The message names the cause and the cure. */
export class EngineOptionsError extends Error {
  override readonly name = "EngineOptionsError";
}
