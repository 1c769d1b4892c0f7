/**
 * Stops a thread's program if Winnow is killed outright, and so cannot. A shell reads the id of
 * each process group from a pipe. The system closes that pipe however its writer ends. Only a
 * kill in the instant between starting a program and naming it here is missed.
 */
import { spawn } from "node:child_process";
import type { Socket } from "node:net";

const SCRIPT = `
while read -r line; do group=$line; done
[ -n "$group" ] && kill -s KILL -- "-$group"`;

let pipe: Socket | undefined;

function start(): Socket {
  const shell = spawn("/bin/sh", ["-c", SCRIPT], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // A task can do without it.
  shell.on("error", () => {}).unref();
  return (shell.stdin as Socket).on("error", () => {}).unref();
}

/** Names the process group to stop, or none. */
export function watchOver(leader?: number): void {
  pipe ??= start();
  pipe.write(`${leader ?? ""}\n`);
}
