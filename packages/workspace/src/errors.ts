const RETRY_CAN_HELP = {
  invalid_request: false,
  no_repository: false,
  unknown_ref: false,
  no_common_history: false,
  incomplete_clone: false,
  too_large: false,
  unsafe_content: false,
  unwritable_name: false,
  access_denied: false,
  git_unavailable: false,
  closed: false,
  network: true,
  timeout: true,
  interrupted: true,
  disk_full: true,
  cache_unusable: true,
  git_failed: true,
};

export type WorkspaceErrorKind = keyof typeof RETRY_CAN_HELP;

export class WorkspaceError extends Error {
  override readonly name: string = "WorkspaceError";
  /** Whether the same request may succeed later. */
  readonly retryable: boolean;

  constructor(
    readonly kind: WorkspaceErrorKind,
    message: string,
    options: ErrorOptions & { retryable?: boolean } = {},
  ) {
    super(message, options);
    this.retryable = options.retryable ?? RETRY_CAN_HELP[kind];
  }
}

export function isKind(error: unknown, kind: WorkspaceErrorKind): error is WorkspaceError {
  return error instanceof WorkspaceError && error.kind === kind;
}

export function diskFull(cause?: unknown): WorkspaceError {
  return new WorkspaceError("disk_full", "The disk that holds the git cache is full; free some space.", {
    cause,
  });
}

/** Gives a failure of the file system its kind, and leaves anything else as it is. */
export function typed(error: unknown): unknown {
  const { syscall, code, message } = (error ?? {}) as NodeJS.ErrnoException;
  if (!syscall) return error;
  if (code === "ENOSPC" || code === "EDQUOT") return diskFull(error);
  const sentence = `The git cache can't be used (${message}); it needs a folder that this user can write to.`;
  return new WorkspaceError("cache_unusable", sentence, { cause: error });
}
