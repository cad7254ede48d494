import { type MessagePort, workerData } from 'node:worker_threads';
import { InputError } from '../../core/notice/notice';
import { loadKernels } from '../../core/numeric/workspace';
import { Cancelled, installHost, runPart } from '../../core/runtime/host';
import { FINISHED, type Job, NEXT, type PartResult, STOPPED } from './pool-job';
import { readFile } from './read-file';
import { reclaimWhenQuiet } from './reclaim';
// Importing a module registers the tasks that it defines.
import '../../core/estimators/registry-tasks';
import '../../core/import/tasks';
import '../../core/linear/tasks';

const port = workerData as MessagePort;
installHost({ readFile });
loadKernels();

port.on('message', ({ task, input, parts, counters }: Job) => {
  reclaimWhenQuiet();
  installHost({
    checkpoint: () => {
      if (Atomics.load(counters, STOPPED)) throw new Cancelled();
    },
  });
  for (let part; (part = Atomics.add(counters, NEXT, 1)) < parts;) {
    try {
      port.postMessage({ part, output: runPart(task, input, part) } satisfies PartResult);
    } catch (error) {
      const failure = { message: (error as Error).message, isInput: error instanceof InputError };
      port.postMessage({ part, failure } satisfies PartResult);
    }
    Atomics.add(counters, FINISHED, 1);
    Atomics.notify(counters, FINISHED);
  }
});
