/** A folder of core imports only from those before it. */
const CORE_ORDER =
  'runtime notice numeric formula table import design resample linear model infer blocks results estimators search validate compare project report views'.split(
    ' ',
  );

/** Each of these libraries is used from one place. */
const LIBRARY_HOMES = {
  'ag-grid-community': '^renderer/data/',
  echarts: '^renderer/charts/',
  'ml-matrix': '^core/numeric/',
  atomically: '^electron/export/write-whole',
};

/** What the pages may run from core: wording, formats and constants, but no statistic. */
const LIGHT_CORE = [
  '^core/(notice|formula)/',
  '^core/blocks/(apa|block|chart|chart-edits|format|page-table|paper-tables|remarks)\\.ts$',
  '^core/project/(active-model|report/page)\\.ts$',
  '^core/report/(file-formats|paper)\\.ts$',
  '^core/(table/cell-text|import/spelling/typed|design/spec|model/method)\\.ts$',
  '/(settings|catalogue|limits)\\.ts$',
];

const rule = (name, from, to) => ({ name, severity: 'error', from, to });
const VALUES_ONLY = { dependencyTypesNot: ['type-only'] };

export default {
  forbidden: [
    rule('resolvable', {}, { couldNotResolve: true, pathNot: '\\?' }),
    // A component that draws a tree imports itself.
    rule('no-circles', { pathNot: '^renderer/ui/MenuItems' }, { circular: true }),
    ...CORE_ORDER.slice(0, -1).map((folder, i) =>
      rule(
        `core-order-${folder}`,
        { path: `^core/${folder}/` },
        { path: `^core/(${CORE_ORDER.slice(i + 1).join('|')})/` },
      ),
    ),
    rule('core-folders-are-listed', {}, { path: '^core/', pathNot: `^core/(${CORE_ORDER.join('|')})/` }),
    // A kind of model is reached through the registry. Only the searches work on least squares' own storage.
    rule('kinds-are-private', { pathNot: '^core/(estimators|search)/' }, { path: '^core/estimators/[^/]+/' }),
    rule(
      'searches-know-one-kind',
      { path: '^core/search/' },
      { path: '^core/estimators/(?!least-squares/)[^/]+/' },
    ),
    rule(
      'kinds-come-from-the-registry',
      { path: '^core/estimators/(?!registry)[^/]+$' },
      { path: '^core/estimators/[^/]+/' },
    ),
    rule(
      'kinds-stand-apart',
      { path: '^core/estimators/([^/]+)/' },
      { path: '^core/estimators/[^/]+/', pathNot: '^core/estimators/$1/' },
    ),
    rule('core-stands-alone', { path: '^core/' }, { path: '^(electron|renderer|build|test)/' }),
    rule('no-node-in-core-or-pages', { path: '^(core|renderer)/' }, { dependencyTypes: ['core'] }),
    rule('no-electron-in-core-or-pages', { path: '^(core|renderer)/' }, { path: 'node_modules/electron/' }),
    rule(
      'engine-runs-without-electron',
      { path: '^electron/(engine|cli)/' },
      { path: 'node_modules/electron/|^electron/(app|actions)/' },
    ),
    rule('pages-take-only-types-from-main', { path: '^renderer/' }, { path: '^electron/', ...VALUES_ONLY }),
    rule(
      'pages-compute-no-statistic',
      { path: '^renderer/' },
      { path: '^core/', pathNot: LIGHT_CORE, ...VALUES_ONLY },
    ),
    ...Object.entries(LIBRARY_HOMES).map(([library, home]) =>
      rule(`${library}-in-one-place`, { pathNot: home }, { path: `node_modules/${library}/` }),
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'svelte', 'node', 'types', 'default'],
    },
  },
};
