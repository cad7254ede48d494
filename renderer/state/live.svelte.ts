import { untrack } from 'svelte';
import type { QueryArgs, QueryName, QueryResult } from '../../core/views/queries';
import type { Problem } from '../../electron/api';
import { session, unwrap } from './session.svelte';

let lastTicket = 0;

/** Names a query, so that it can be withdrawn. */
export const nextTicket = (): number => ++lastTicket;

export class Live<Value> {
  /** The latest answer. It stays while the next is on its way, so that the screen does not flicker. */
  value: Value | undefined = $state.raw();
  problem: Problem | undefined = $state.raw();
  pending = $state(true);
  /** The value is fresh, but only a stage on the way to the whole answer, which is still pending. */
  isStage = $state(false);
  /** The user stopped the work. `retry` starts it again. */
  cancelled = $state(false);
  attempts = $state(0);
  retry = (): void => void this.attempts++;
}

/** A query that is asked once. A problem goes to the banner. */
export const ask = async <Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
): Promise<QueryResult<Name> | undefined> => unwrap(await window.fitbench.query(name, args, nextTicket()));

/**
 * A query that is asked again whenever the Project or its arguments change. Call it while a component
 * starts. Null arguments ask nothing. Answers about an older revision are dropped.
 * An answer that comes in stages names the arguments for its `nextStage`.
 */
export function live<Name extends QueryName>(
  name: Name,
  args: () => QueryArgs<Name> | null,
): Live<QueryResult<Name>> {
  const result = new Live<QueryResult<Name>>();
  const revision = $derived(session.state.revision);
  // As text, so that equal arguments in a new object do not ask again.
  const request = $derived(JSON.stringify(args()));
  $effect(() => {
    const asked = revision;
    const sent = JSON.parse(request) as QueryArgs<Name> | null;
    void result.attempts;
    result.pending = sent !== null;
    result.cancelled = result.isStage = false;
    if (sent === null) {
      result.value = result.problem = undefined;
      return;
    }
    let isCurrent = true;
    const ticket = nextTicket();
    const follow = async (stage?: object): Promise<void> => {
      const reply = await window.fitbench.query(name, { ...sent, ...stage }, ticket);
      if (!isCurrent || (reply.status !== 'cancelled' && reply.revision < asked)) return;
      const next =
        reply.status === 'done' ? (reply.value as { nextStage?: object } | null)?.nextStage : undefined;
      result.pending = result.isStage = next !== undefined;
      result.cancelled = reply.status === 'cancelled';
      result.value = reply.status === 'done' ? reply.value : undefined;
      result.problem = reply.status === 'failed' ? reply.problem : undefined;
      if (next) void follow(next);
    };
    void follow();
    return () => {
      isCurrent = false;
      window.fitbench.withdraw(ticket);
    };
  });
  $effect(() => {
    if (!result.pending) return;
    untrack(() => session.queriesPending.add(result));
    return () => session.queriesPending.delete(result);
  });
  return result;
}
