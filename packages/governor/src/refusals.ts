import type { Level } from "./levels.ts";
import type { Refusal, WindowName } from "./spending.ts";
import { formatNumber, formatTime, formatUsd } from "./units.ts";
import { AUTOMATIC_PCT } from "./windows.ts";

const BRAKE_RETRY_MS = 300_000;

const names: Record<WindowName, string> = {
  session: "The 5-hour budget",
  daily: "The daily budget",
  weekly: "The weekly budget",
  monthly: "The monthly budget",
  contributor: "This requester's share of the daily budget",
  repo: "This repository's share of the daily budget",
  outsiders: "The outsiders' share of the daily budget",
};

export function brakeRefusal(now: number): Refusal {
  const sentence = "Spending is switched off (budget.enabled is false).";
  return { cause: "brake", setting: "budget.enabled", retryAt: now + BRAKE_RETRY_MS, sentence };
}

export function windowRefusal(level: Level, freesAt: number, retryAt: number): Refusal {
  const { name, setting, cap, used, reserved, run } = level;
  const [format, unit] = level.measure === "tokens" ? [formatNumber, " tokens"] : [formatUsd, ""];
  const onlyTheLadder = used + reserved + run <= cap;
  const why = onlyTheLadder
    ? `keeps its last ${100 - AUTOMATIC_PCT}% for reviews that people ask for`
    : `has no room for another run of ${format(run)}${unit}`;
  const figures = `${format(used)} used and ${format(reserved)} reserved of ${format(cap)}`;
  const sentence = `${names[name]} (${setting}) ${why}: ${figures}. Enough is free by ${formatTime(freesAt)}.`;
  return { cause: name, setting, freesAt, retryAt, sentence };
}
