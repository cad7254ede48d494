import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Command } from '../../core/project/command';
import { applyCommand, type CommandName, commands } from '../../core/project/commands';
import { unpackProject } from '../../core/project/file/pack';
import { Cancelled, installHost } from '../../core/runtime/host';
import { queries } from '../../core/views/queries';
import type { Query } from '../../core/views/query';
import { changeTo } from './change';
import { type EngineJob, engineJobs } from './jobs/jobs';
import { entryNamed, outcomeOf, problemOf } from './outcome';
import { installPool } from './pool';
import type { EngineMessage, EngineRequest, EngineStart } from './protocol';
import { reclaimWhenQuiet } from './reclaim';
import { Workspace } from './workspace';

const PROGRESS_GAP_MS = 100;

const { stop, state: firstState, copy } = workerData as EngineStart;
const port = parentPort as MessagePort;
const post = (message: EngineMessage): void => port.postMessage(message);
const workspace = new Workspace(firstState, copy && unpackProject(copy));
let lastProgress = 0;

installPool(new URL(/* @vite-ignore */ './pool-worker.js', import.meta.url));
installHost({
  checkpoint: (progress) => {
    if (Atomics.load(stop, 0)) throw new Cancelled();
    if (!progress || performance.now() - lastProgress < PROGRESS_GAP_MS) return;
    lastProgress = performance.now();
    post({ type: 'progress', progress });
  },
});

function carryOut({ kind, name, args }: EngineRequest): unknown {
  if (kind === 'job') return entryNamed<EngineJob>(engineJobs, name)(workspace, args as never);
  if (kind === 'command') {
    const { label } = entryNamed<Command>(commands, name);
    return workspace.change(label, applyCommand(workspace.project, name as CommandName, args as never));
  }
  const query = entryNamed<Query>(queries, name);
  return query.run(workspace.project, query.schema.parse(args));
}

async function answer(request: EngineRequest): Promise<void> {
  lastProgress = performance.now();
  const { revision, unsaved } = workspace.state;
  const outcome = await outcomeOf(() => carryOut(request));
  reclaimWhenQuiet();
  const { state } = workspace;
  if (state.revision !== revision || state.unsaved !== unsaved)
    post({ type: 'state', state, change: changeTo(workspace.project) });
  try {
    post({ type: 'outcome', outcome });
  } catch (error) {
    post({ type: 'outcome', outcome: { status: 'failed', problem: problemOf(error) } });
  }
}

port.on('message', (request: EngineRequest) => void answer(request));
