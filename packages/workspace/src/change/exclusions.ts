import ignore from "ignore";
import { digest } from "../cache/files.ts";
import { type RawPath, readable } from "../git/names.ts";
import type { Exclusions } from "../types.ts";

const LOCKFILES = `
  package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock Cargo.lock go.sum
  go.work.sum poetry.lock uv.lock pdm.lock Pipfile.lock Gemfile.lock composer.lock mix.lock pubspec.lock Podfile.lock
  Package.resolved packages.lock.json gradle.lockfile flake.lock .terraform.lock.hcl`;
const GENERATED = `
  *.pb.go *.pb.gw.go *.pb.cc *.pb.h *_pb2.py *_pb2.pyi *_pb2_grpc.py *_pb.js *_pb.ts zz_generated*.go *_generated.go
  *.generated.js *.generated.ts *.generated.cs *.g.dart *.freezed.dart`;
const MINIFIED = "*.min.js *.min.mjs *.min.css *.js.map *.mjs.map *.cjs.map *.css.map *.d.ts.map";
const FOLDERS = "vendor/ node_modules/ third_party/ bower_components/ Pods/ __generated__/";

const words = (list: string): string[] => list.trim().split(/\s+/);

const BUILT_IN = [
  // A folder named like one of these files is still read.
  ...words(`${LOCKFILES} ${GENERATED} ${MINIFIED}`).flatMap((file) => [file, `!${file}/`]),
  ...words(FOLDERS),
];

export interface Filter {
  /** Changes whenever the patterns do. */
  key: string;
  excludes(path: RawPath): boolean;
}

export function createFilter({ patterns = [], defaults = true }: Exclusions = {}): Filter {
  const all = [...(defaults ? BUILT_IN : []), ...patterns];
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(all.join("\n"));
  return { key: digest(JSON.stringify(all)), excludes: (path) => rules.ignores(readable(path)) };
}
