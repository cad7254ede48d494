import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import type { Command } from '../../core/project/command';
import { applyCommand, type CommandName, commands } from '../../core/project/commands';
import { unpackProject } from '../../core/project/file/pack';
import { installHost } from '../../core/runtime/host';
import { queries } from '../../core/views/queries';
import type { Query } from '../../core/views/query';
import { changeTo } from './change';
import { type EngineJob, engineJobs } from './jobs/jobs';
import { entryNamed, failureOf } from './outcome';
import { installPool } from './pool';
import type { Answer, EngineMessage, EngineRequest, EngineStart, Turn } from './protocol';
import { reclaimWhenQuiet } from './reclaim';
import { rehearse } from './rehearsal';
import { Turns } from './turns';
import { Workspace } from './workspace';

const PROGRESS_GAP_MS = 100;

const { signals, state: firstState, copy } = workerData as EngineStart;
const port = parentPort as MessagePort;
const post = (message: EngineMessage): void => port.postMessage(message);
const workspace = new Workspace(firstState, copy && unpackProject(copy));
const turns = new Turns({ signals, receive: () => receiveMessageOnPort(port)?.message, carryOut, answer });
let lastProgress = 0;
let told = workspace.state;

installPool(new URL(/* @vite-ignore */ './pool-worker.js', import.meta.url));
installHost({
  checkpoint: (progress) => {
    turns.checkpoint();
    if (!progress || turns.isIdle || performance.now() - lastProgress < PROGRESS_GAP_MS) return;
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

function answer(slot: number, reply: Answer): void {
  reclaimWhenQuiet();
  const { state } = workspace;
  if (state.revision !== told.revision || state.unsaved !== told.unsaved)
    post({ type: 'state', state, change: changeTo(workspace.project) });
  told = state;
  try {
    post({ type: 'answer', slot, answer: reply });
  } catch (error) {
    post({ type: 'answer', slot, answer: { ...reply, outcome: failureOf(error) } });
  }
}

port.on('message', (turn: Turn) => {
  lastProgress = performance.now();
  turns.take(turn);
});
rehearse(() => turns.isIdle && performance.now() - lastProgress > PROGRESS_GAP_MS);
