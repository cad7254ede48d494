<script lang="ts">
  import { untrack } from 'svelte';
  import type { DesignKind, DesignRequest } from '../../core/design/experiment/request';
  import { attempt, InputError } from '../../core/notice/notice';
  import type { DesignPreview } from '../../core/results/design/planned';
  import Blocks from '../blocks/Blocks.svelte';
  import { act, session, unwrap } from '../state/session.svelte';
  import Callout from '../ui/Callout.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import type { Option } from '../ui/controls';
  import Dialog from '../ui/Dialog.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Select from '../ui/Select.svelte';
  import TextField from '../ui/TextField.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import FactorRows from './FactorRows.svelte';
  import {
    freshFactor,
    listed,
    listing,
    plannedFactor,
    type TypedFactor,
    typedFactor,
  } from './typed-factors';

  const KINDS: (Option<DesignKind> & { purpose: string })[] = [
    { value: 'two-level', label: 'Two-level factorial', purpose: 'Finds which factors matter, in few runs.' },
    { value: 'general', label: 'General factorial', purpose: 'Tries every combination of any levels.' },
    {
      value: 'composite',
      label: 'Central composite',
      purpose: 'Fits a curved surface, to find the best settings.',
    },
    {
      value: 'box-behnken',
      label: 'Box-Behnken',
      purpose: 'Fits a curved surface, with no run at a corner.',
    },
  ];
  const AXIAL = [
    { value: false, label: 'Rotatable' },
    { value: true, label: 'Face-centred' },
  ];
  const LARGEST_SEED = 999_999_999;

  const { last, onclose }: { last?: Pick<DesignRequest, 'factors' | 'responses'>; onclose: () => void } =
    $props();
  const start = untrack(() => (last?.factors.length ? last : undefined));
  let kind: DesignKind = $state('two-level');
  let factors = $state(
    start?.factors.map((factor) => typedFactor(factor, session.spelling)) ??
      [1, 2, 3].reduce((all: TypedFactor[]) => [...all, freshFactor(all)], []),
  );
  let responses = $state(listing(start?.responses ?? []) || 'Response');
  let chosenRuns: number | undefined = $state();
  let isRandom = $state(true);
  let seed = $state(1 + Math.floor(Math.random() * 9999));
  const centres = $state({ 'two-level': 0, general: 0, composite: 5, 'box-behnken': 3 });
  const settings = $state({ isFaceCentred: false, replicates: 1, blocks: 1 });

  const request = (): DesignRequest => ({
    ...settings,
    kind,
    corners: chosenRuns,
    factors: factors.map((factor) => plannedFactor(factor, kind === 'general', session.spelling)),
    responses: listed(responses),
    centrePoints: centres[kind],
    seed: isRandom ? seed : undefined,
  });
  let preview: DesignPreview = $state.raw({ sizes: [], blocks: [] });
  let previewPane: HTMLElement | undefined = $state();
  let latest = 0;

  /** The request in full, unless there is no such design. */
  async function refresh(): Promise<DesignRequest | undefined> {
    const asked = attempt(request);
    const turn = ++latest;
    const answer =
      asked instanceof InputError
        ? { ...untrack(() => preview), problem: asked.message }
        : await act('previewExperiment', asked);
    if (answer && turn === latest) preview = answer;
    return asked instanceof InputError || !answer || answer.problem
      ? undefined
      : { ...asked, corners: answer.corners };
  }
  $effect(() => void refresh());

  async function create(): Promise<void> {
    const whole = await refresh();
    if (!whole) return previewPane?.focus();
    const reply = await window.fitbench.action('newExperiment', whole);
    unwrap(reply);
    if (reply.status === 'done') onclose();
  }
</script>

<Dialog title="New experiment" verb="Make the table" width="1040px" {onclose} onsubmit={create}>
  <Toolbar>
    <Segmented label="Design" options={KINDS} bind:value={kind} />
    <span class="muted">{KINDS.find(({ value }) => value === kind)?.purpose}</span>
  </Toolbar>
  <div class="sides">
    <div class="stack">
      <FactorRows bind:factors isGeneral={kind === 'general'} />
      <TextField
        label="Responses"
        placeholder="Yield, Purity"
        title="Their names, with commas between"
        bind:value={responses}
      />
      {#if preview.sizes.length}
        <Toolbar>
          <Select
            label={kind === 'composite' ? 'Factorial part' : 'Runs'}
            value={preview.corners}
            options={preview.sizes}
            onchange={(runs) => (chosenRuns = runs)}
          />
          {#if kind === 'composite'}
            <Segmented label="Axial points" options={AXIAL} bind:value={settings.isFaceCentred} />
          {/if}
        </Toolbar>
      {/if}
      <Toolbar>
        <NumberField
          label="Replicates"
          integer
          min={1}
          max={1000}
          width="48px"
          bind:value={settings.replicates}
        />
        <NumberField label="Blocks" integer min={1} max={1000} width="48px" bind:value={settings.blocks} />
        {#if kind !== 'general'}
          <NumberField
            label="Centre points per block"
            integer
            min={0}
            max={1000}
            width="48px"
            bind:value={centres[kind]}
          />
        {/if}
      </Toolbar>
      <Toolbar>
        <Checkbox label="Random run order" bind:checked={isRandom} />
        <NumberField label="Seed" integer min={0} max={LARGEST_SEED} disabled={!isRandom} bind:value={seed} />
      </Toolbar>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <section aria-label="The design" tabindex="0" bind:this={previewPane}>
      {#if preview.problem}
        <Callout tone="error">{preview.problem}</Callout>
      {:else}
        <Blocks blocks={preview.blocks} paper />
      {/if}
    </section>
  </div>
</Dialog>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
    align-items: start;
    gap: 18px;
  }
  section {
    height: min(440px, 56vh);
    padding: 12px 14px;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
  }
</style>
