export const unchanged = (text) => text;

export const subject = { pullNumber: 42, headSha: "9f2c1ab".padEnd(40, "0"), commits: 5 };

export function finding(number, severity = "major", rest = {}) {
  return { number, severity, title: `Title ${number}`, body: `Body ${number}.`, ...rest };
}
