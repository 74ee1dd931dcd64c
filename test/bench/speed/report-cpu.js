// Loaded into a command before its own code. At exit it writes the CPU time, in ms, to CPU_FILE.
const fs = require('node:fs');

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  fs.writeFileSync(process.env.CPU_FILE, String((user + system) / 1000));
});
