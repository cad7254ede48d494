import { applyCommand } from '../../core/project/commands';
import { exampleProject } from '../../core/project/examples/projects';
import { type QueryName, queries } from '../../core/views/queries';
import type { Query } from '../../core/views/query';

const QUIET_MS = 400;

/** What a first model and its panes ask for, on a small example. No step takes long. */
export function* rehearsalSteps(): Generator<unknown> {
  let project = exampleProject('four-forms');
  const ask = (name: QueryName, args = {}): unknown => {
    const query: Query = queries[name];
    return query.run(project, query.schema.parse(args));
  };
  yield (project = applyCommand(project, 'setFormula', { id: 1, formula: 'y ~ x' }));
  yield ask('builder');
  yield ask('standings');
  for (const id of ['model', 'anova', 'effects', 'checks'])
    for (const part of ['blocks', 'more']) yield ask('result', { id, part });
  yield ask('profiler', { model: 1, from: 0 });
  yield ask('modelForms', { model: 1 });
  yield ask('verdictModels');
  for (const { id } of queries.reportOutline.run(project, {}).parts) yield ask('reportSection', { id });
}

/** Code is compiled when it first runs, which would slow each pane's first showing. So it is run while nothing else is asked. */
export function rehearse(isIdle: () => boolean): void {
  const remaining = rehearsalSteps();
  function carryOn(): void {
    try {
      if (!isIdle()) setTimeout(carryOn, QUIET_MS);
      else if (!remaining.next().done) setTimeout(carryOn);
    } catch (error) {
      // Uncaught, it would end the thread, and the undo history with it.
      console.error(error);
    }
  }
  setTimeout(carryOn, QUIET_MS);
}
