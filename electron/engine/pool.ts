import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { InputError } from '../../core/notice/notice';
import { checkpoint, installHost, runPart } from '../../core/runtime/host';
import { inflate } from './inflate';
import { FINISHED, type Job, NEXT, type PartResult, STOPPED } from './pool-job';

const MOST_THREADS = 8;

function startWorker(script: URL | string): MessagePort {
  const { port1, port2 } = new MessageChannel();
  new Worker(script, { workerData: port2, transferList: [port2] }).unref();
  return port1;
}

/** This thread takes parts too, so a job ends even if no worker has started yet. */
function runJob(
  ports: MessagePort[],
  task: string,
  input: unknown,
  parts: number,
  meanwhile?: () => void,
): unknown[] {
  const counters = new Int32Array(new SharedArrayBuffer(12));
  const job: Job = { task, input, parts, counters };
  for (const port of ports.slice(0, meanwhile ? parts : parts - 1)) port.postMessage(job);
  const results: PartResult[] = [];
  let ownParts = 0;
  try {
    meanwhile?.();
    for (let part; (part = Atomics.add(counters, NEXT, 1)) < parts;) {
      ownParts++;
      results.push({ part, output: runPart(task, input, part) });
      checkpoint();
    }
    for (let seen; (seen = Atomics.load(counters, FINISHED)) < parts - ownParts;) {
      Atomics.wait(counters, FINISHED, seen, 50);
      checkpoint();
    }
  } finally {
    // Parts in flight are waited for, so that none is left to be mistaken for the next job's.
    const taken = Math.min(parts, Atomics.exchange(counters, NEXT, parts)) - ownParts;
    Atomics.store(counters, STOPPED, 1);
    for (let seen; (seen = Atomics.load(counters, FINISHED)) < taken;) Atomics.wait(counters, FINISHED, seen);
    for (const port of ports)
      for (let mail; (mail = receiveMessageOnPort(port));) results.push(mail.message as PartResult);
  }
  return results
    .sort((a, b) => a.part - b.part)
    .map(({ output, failure }) => {
      if (failure) throw failure.isInput ? new InputError(failure.message) : new Error(failure.message);
      return output;
    });
}

/** Lets core's tasks use every core, while its callers stay synchronous. `script` is the built `pool-worker.ts`. */
export function installPool(script: URL | string): void {
  let ports: MessagePort[] | undefined;
  const workers = Math.min(availableParallelism(), MOST_THREADS) - 1;
  let isTaken = false;
  installHost({
    inflate,
    run(...job) {
      // Work that interrupts a job does its own parts.
      if (isTaken) return runJob([], ...job);
      isTaken = true;
      try {
        return runJob((ports ??= Array.from({ length: workers }, () => startWorker(script))), ...job);
      } finally {
        isTaken = false;
      }
    },
  });
}
