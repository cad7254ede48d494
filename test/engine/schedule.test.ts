import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Schedule } from '../../electron/engine/schedule';

/** A thread on which each request takes `args.ms`, and looks at the stop flag every 10 ms. */
function setUp() {
  const log = [];
  let revision = 0;
  let isStopped = false;
  const schedule = new Schedule({
    revision: () => revision,
    stop: () => void (isStopped = true),
    async run({ name, args: { ms, changes } }) {
      isStopped = false;
      log.push(name);
      for (let time = 0; time < ms; time += 10) {
        await new Promise((resolve) => setTimeout(resolve, 10));
        if (isStopped) return { status: 'cancelled' };
      }
      if (changes) revision++;
      return { status: 'done', value: name };
    },
  });
  const ask = (kind, name, args, ticket) =>
    schedule.ask({ kind, name, args }, ticket).then(({ status }) => status);
  return {
    log,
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

test('a slow query steps aside for a quick one, and two slow ones both finish', async () => {
  const { log, query } = setUp();
  expect(await settled([query('search', 9000), query('page', 10), query('folds', 9000)])).toEqual([
    'done',
    'done',
    'done',
  ]);
  expect(log).toEqual(['search', 'page', 'folds', 'search']);
});

test('a query that is far along is not started over for a quick one', async () => {
  const { log, query } = setUp();
  const search = query('search', 9000);
  await vi.advanceTimersByTimeAsync(8000);
  await settled([search, query('page', 10)]);
  expect(log).toEqual(['search', 'page']);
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
