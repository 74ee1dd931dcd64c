// Logs and code that a user pastes without a fence.

const MACHINE_OUTPUT = [
  /^.{0,30}\d\d:\d\d:\d\d[.,]\d{3}|^[\w.-]+[_-]\d+ +\| |^(?:time|ts|level)=/, // other loggers, and docker compose
  /^(?:[-*] )?\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d+ )?\d\d:\d\d:\d\d/, // a time stamp
  /\b[A-Z][a-z]{2} +\d+ \d\d:\d\d:\d\d\b|^[a-z][\w.-]*: [(/]/, // a date as `date` prints it; "program: (…"
  /^\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|PASS|FAIL|FAILED|OK)\b|^\[[\w:. /-]{1,30}\](?![(:])/,
  /^(?:Uncaught |Caused by: )?[\w.]*(?:Error|Exception|Warning)(?: \[\w+\])?:|^\w+ (?:warning|error):|^E[A-Z]{4,}:|^E {2,}/,
  /^(?:error|warning|fatal|panic|hint|remote|bash|sh|zsh|make)(?:\[\w+\]| \w+\d)?:|^npm (?:ERR!|WARN|warn|error|notice)/,
  /^at \S+(?: \S+){0,3} ?\(.*\)$|^at \S+:\d+|^File ".*", line \d|^Traceback |^goroutine \d|^thread '/,
  /^\S+(?::\d+:|:\d+:\d+|\(\d+,\d+\))|^\d+:\d+\s|^(?:GET|POST|PUT|PATCH|DELETE) \S+ (?:HTTP|\d{3})/,
  /^(?:[$%❯➜✓✔✗✖×●|{}<]|>>>|@@|\+\+\+|---|\/\/|\/\*|diff --git)(?![A-Za-z_]+ [a-z])|^\w+@[\w.-]+:\S*[$#] /,
  /[{(]$|\);$|^[\w.]+\(.*\)$|^"[^"]*": |^(?:const|let|var) [\w{[].*=|^(?:import|return|export) .*(?:;|['"])$/,
  /^(?:def|class|fn|func|function) \w+[(:]|^from [\w.]+ import |^(?:if|for|while) ?\(|^(?:SELECT|INSERT|UPDATE) /,
];

/** A line in the middle of a program's output is more of it, however much it reads like a sentence. */
export function withoutMachineOutput(lines: string[]): string[] {
  const isOutput = lines.map((line) => isMachineOutput(line.trim()));
  const isAmidOutput = (index: number): boolean => [-2, -1, 1].every((by) => isOutput[index + by]);
  return lines.map((line, index) => (isOutput[index] || isAmidOutput(index) ? '' : line));
}

export function isMachineOutput(line: string): boolean {
  const edges = line.length > 400 ? `${line.slice(0, 200)} ${line.slice(-200)}` : line;
  return MACHINE_OUTPUT.some((pattern) => pattern.test(edges));
}
