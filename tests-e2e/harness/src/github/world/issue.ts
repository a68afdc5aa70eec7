import type { User, Who } from "./accounts.ts";
import { Comment, type CommentOptions, type Reaction } from "./comment.ts";
import type { Repo } from "./repo.ts";

export interface IssueOptions {
  /** `contributor` by default; `null` is a deleted account. */
  user?: Who | null;
  title?: string;
  body?: string | null;
  labels?: string[];
  /** When it was opened, if not now. */
  at?: number;
}

export class Issue {
  readonly id: number;
  readonly number: number;
  readonly user: User | null;
  readonly createdAt: number;
  /** Those on the issue or pull request itself. */
  readonly reactions: Reaction[] = [];
  title: string;
  body: string | null;
  labels: string[];
  locked = false;
  updatedAt: number;
  closedAt?: number;
  readonly #repo: Repo;

  constructor(repo: Repo, options: IssueOptions) {
    const { user = "contributor", title = "A change", body = null, labels = [], at } = options;
    this.#repo = repo;
    this.id = repo.world.nextId();
    this.number = repo.issues.push(this);
    this.user = repo.world.accounts.author(user);
    this.createdAt = this.updatedAt = repo.world.stamp(at);
    this.title = title;
    this.body = body;
    this.labels = labels;
  }

  get repo(): Repo {
    return this.#repo;
  }

  get state(): "open" | "closed" {
    return this.closedAt === undefined ? "open" : "closed";
  }

  /** The conversation, oldest first; with `by`, only what that user wrote. */
  comments(by?: Who): Comment[] {
    return this.repo.comments(by).filter((comment) => comment.issue === this);
  }

  comment(user: Who | null, body: string, options: CommentOptions = {}): Comment {
    return new Comment(this, user, body, options);
  }

  /** Adds many conversation comments at once. */
  seedComments(
    count: number,
    options: { user?: Who; body?: string | ((index: number) => string); at?: number } = {},
  ): Comment[] {
    const { user = "stranger", body = (index: number) => `Comment ${index}`, at } = options;
    return Array.from({ length: count }, (_, index) =>
      this.comment(user, typeof body === "string" ? body : body(index), { at }),
    );
  }

  edit(changes: { title?: string; body?: string | null }): void {
    this.update(changes);
  }

  label(...names: string[]): void {
    this.update({ labels: [...new Set([...this.labels, ...names])] });
  }

  unlabel(name: string): void {
    this.update({ labels: this.labels.filter((label) => label !== name) });
  }

  close(): void {
    this.update({ closedAt: this.repo.world.stamp() });
  }

  reopen(): void {
    this.update({ closedAt: undefined });
  }

  lock(): void {
    this.update({ locked: true });
  }

  unlock(): void {
    this.update({ locked: false });
  }

  protected update(changes: Partial<Issue> = {}): void {
    Object.assign(this, changes, { updatedAt: this.repo.world.stamp() });
  }
}
