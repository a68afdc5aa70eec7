/** One measured result. A suite is a module in `suites/` that exports `run(): Promise<Figure[]>`. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  target?: { atMost: number } | { atLeast: number };
  /** The raw measurements behind the value. */
  detail?: string;
}

export function isMet({ value, target }: Figure): boolean {
  if (!target) return true;
  return "atMost" in target ? value <= target.atMost : value >= target.atLeast;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each side. They take turns, so that the machine's noise falls on all alike. */
export async function sideBySide<Side extends string>(
  rounds: number,
  sides: Record<Side, () => unknown>,
): Promise<Record<Side, number>> {
  const entries = Object.entries<() => unknown>(sides).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of entries) times.push(await milliseconds(work));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Side, number>;
}

const inMs = (time: number): string => `${time >= 100 ? Math.round(time) : Number(time.toPrecision(3))} ms`;

/** The measured part of a figure that compares one time with another. */
export function timeRatio(ms: number, baseMs: number): Pick<Figure, "value" | "unit" | "detail"> {
  return { value: ms / baseMs, unit: "×", detail: `${inMs(ms)} against ${inMs(baseMs)}` };
}

/** The same for the medians of two series, with the range of each. */
export function medianRatio(times: number[], baseTimes: number[]): ReturnType<typeof timeRatio> {
  const spread = (series: number[]): string =>
    `${inMs(median(series))} (${inMs(Math.min(...series))} to ${inMs(Math.max(...series))})`;
  return {
    ...timeRatio(median(times), median(baseTimes)),
    detail: `${spread(times)} against ${spread(baseTimes)}, medians of ${times.length}`,
  };
}
