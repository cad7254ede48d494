import { untrack } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { Outline } from '../../core/import/import';
import type { Spelling } from '../../core/import/settings';
import type { Fix } from '../../core/notice/notice';
import type { CommandArgs, CommandName } from '../../core/project/commands';
import type { Progress } from '../../core/runtime/host';
import type { ActionArgs, ActionName, ActionResult } from '../../electron/actions/actions';
import type { Problem, Reply, SessionState } from '../../electron/api';
import type { Bridge } from '../../electron/bridge';
import { Typing } from './typing.svelte';

declare global {
  interface Window {
    fitbench: Bridge;
  }
}

class Session {
  state: SessionState = $state.raw({
    revision: 0,
    numbering: 0,
    project: null,
    undo: null,
    redo: null,
    unsaved: false,
  });
  progress: Progress | null = $state.raw(null);
  /** How many commands are on their way. What is on screen is stale until they are done. */
  commandsPending = $state(0);
  /** The live queries that await their answer. */
  readonly queriesPending = new SvelteSet<object>();
  /** The message across the top of the window. */
  banner: { tone: 'info' | 'error'; text: string; fix?: Fix } | null = $state.raw(null);
  /** The latest refusal of a data file that import settings might mend. */
  refused: ({ text: string } & Outline) | null = $state.raw(null);

  /** How numbers and dates are typed in the open project. */
  get spelling(): Spelling {
    return this.state.spelling ?? {};
  }
}

export const session = new Session();

export const typing = new Typing(({ text, reason }) => {
  if (session.banner?.tone !== 'error')
    session.banner = { tone: 'error', text: `“${text}” was not entered. ${reason}` };
});

export function connect(onMenu: (item: string) => void): void {
  typing.watch();
  window.fitbench.listen((event) => {
    if (event.type === 'state') {
      if (event.state.project?.serial !== session.state.project?.serial) {
        session.banner = null;
        typing.forget();
      }
      session.state = event.state;
    } else if (event.type === 'progress') session.progress = event.progress;
    else if (event.type === 'message') session.banner = event;
    else if (event.type === 'refused') session.refused = event;
    else if (event.type === 'finishTyping') void typing.finish().then(window.fitbench.typingFinished);
    else onMenu(event.item);
  });
}

/** The reply's value. A problem goes to the banner instead. */
export function unwrap<Value>(reply: Reply<Value>): Value | undefined {
  if (reply.status === 'failed')
    session.banner = { tone: 'error', text: reply.problem.message, fix: reply.problem.fix };
  return reply.status === 'done' ? reply.value : undefined;
}

const problemIn = (reply: Reply<void>): Problem | undefined =>
  reply.status === 'failed' ? reply.problem : undefined;

async function dispatch<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<Reply<void>> {
  session.banner = null;
  untrack(() => session.commandsPending++);
  try {
    const reply = window.fitbench.command(name, $state.snapshot(args) as CommandArgs<Name>);
    typing.follow(reply.then(problemIn));
    return await reply;
  } finally {
    session.commandsPending--;
  }
}

/** Sends a command, and says whether it was carried out. A problem goes to the banner. */
export async function send<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<boolean> {
  const reply = await dispatch(name, args);
  unwrap(reply);
  return reply.status === 'done';
}

/** Sends a command whose problem, if any, the caller shows beside its own control. */
export async function trySend<Name extends CommandName>(
  name: Name,
  args: CommandArgs<Name>,
): Promise<Problem | undefined> {
  return problemIn(await dispatch(name, args));
}

/** Asks the main process to act. A problem goes to the banner. */
export async function act<Name extends ActionName>(
  name: Name,
  args: ActionArgs<Name>,
): Promise<ActionResult<Name> | undefined> {
  return unwrap(await window.fitbench.action(name, $state.snapshot(args) as ActionArgs<Name>));
}
