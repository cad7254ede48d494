import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Schedule } from '../../electron/engine/schedule';

/** A thread on which each request takes `args.ms`, with a checkpoint every 10 ms. Only the latest makes headway. */
function setUp() {
  const log = [];
  const ended = [];
  const stopped = new Set();
  let running = [];
  let revision = 0;
  const schedule = new Schedule({
    revision: () => revision,
    stop: (slot) => void stopped.add(slot),
    async run({ request: { name, args }, slot, budgetMs = Infinity }) {
      stopped.delete(slot);
      running.push(slot);
      log.push(name);
      let ms = 0;
      let status = 'done';
      while (ms < args.ms && status === 'done') {
        await new Promise((resolve) => setTimeout(resolve, 10));
        if (running.at(-1) !== slot) continue;
        ms += 10;
        if (stopped.has(slot) || (running.length > 1 && ms > budgetMs)) status = 'cancelled';
      }
      running = running.filter((other) => other !== slot);
      if (status === 'done') ended.push(name);
      if (status === 'done' && args.changes) revision++;
      return { outcome: { status }, ms };
    },
  });
  const ask = (kind, name, args, ticket) =>
    schedule.ask({ kind, name, args }, ticket).then(({ status }) => status);
  return {
    log,
    ended,
    job: (name, ms) => ask('job', name, { ms }),
    schedule,
    query: (name, ms, ticket) => ask('query', name, { ms }, ticket),
    command: (name, changes) => ask('command', name, { ms: 10, changes }),
  };
}

async function settled(replies) {
  await vi.runAllTimersAsync();
  return Promise.all(replies);
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a change stops the running query and skips those that it made stale', async () => {
  const { log, query, command } = setUp();
  const replies = [query('slow', 5000), query('stale', 10), command('edit', true), query('fresh', 10)];
  expect(await settled(replies)).toEqual(['cancelled', 'cancelled', 'done', 'done']);
  expect(log).toEqual(['slow', 'edit', 'fresh']);
});

test('a query stopped for a command that changes nothing is asked again', async () => {
  const { log, query, command } = setUp();
  expect(await settled([query('slow', 5000), command('refused', false)])).toEqual(['done', 'done']);
  expect(log).toEqual(['slow', 'refused', 'slow']);
});

test('quick and middling queries are answered within a long one, which is never started over', async () => {
  const { log, ended, query } = setUp();
  const replies = [query('search', 30_000), query('folds', 20_000), query('pane', 800), query('page', 10)];
  await vi.advanceTimersByTimeAsync(8000);
  await settled([...replies, query('later page', 10)]);
  expect(ended).toEqual(['page', 'pane', 'later page', 'search', 'folds']);
  expect(log.filter((name) => name === 'search')).toHaveLength(1);
});

test('edits and undo go on during an export, but keep their order behind a save', async () => {
  const { ended, schedule, query, command, job } = setUp();
  const replies = [job('report', 5000), command('edit', true), job('undo', 10), query('page', 10)];
  await vi.advanceTimersByTimeAsync(200);
  const awaited = schedule.changesEnded.then(() => ended.includes('report'));
  await settled([...replies, job('save', 100), command('later edit', true)]);
  expect(ended).toEqual(['edit', 'undo', 'page', 'report', 'save', 'later edit']);
  expect(await awaited).toBe(true);
});

test('cancelling keeps the edits that wait, and withdrawing touches one query only', async () => {
  const { schedule, query, command } = setUp();
  const cancelled = [query('slow', 5000), query('next', 10), command('edit', false)];
  schedule.cancel();
  expect(await settled(cancelled)).toEqual(['cancelled', 'cancelled', 'done']);
  const withdrawn = [query('slow', 5000, 1), query('next', 10, 2)];
  schedule.withdraw(1);
  expect(await settled(withdrawn)).toEqual(['cancelled', 'done']);
});
