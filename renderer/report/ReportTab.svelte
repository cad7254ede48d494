<script lang="ts">
  import type { ReportSettings } from '../../core/project/report/settings';
  import { charactersAcross, MARGIN, PAGE_SIZES } from '../../core/report/paper';
  import Blocks from '../blocks/Blocks.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import { Contents } from './contents.svelte';
  import './document.css';
  import ItemPreview from './ItemPreview.svelte';
  import ReportOptions from './ReportOptions.svelte';
  import SectionList from './SectionList.svelte';
  import SectionPreview from './SectionPreview.svelte';

  const contents = new Contents();
  const { outline } = contents;
  const change = (changes: Partial<ReportSettings>): Promise<boolean> => send('changeReport', changes);
</script>

<div class="report">
  <section class="stack side" aria-label="Report settings">
    {#if outline.value}
      <ReportOptions settings={outline.value.settings} shownTitle={outline.value.title} {change} />
      <SectionList {contents} />
    {/if}
  </section>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <section class="page" aria-label="Preview" tabindex="0">
    <Answer of={outline}>
      {#snippet children({ settings, opening, parts })}
        {const layout = $derived({ digits: settings.digits, across: charactersAcross(settings.paper) })}
        <article
          class={['document', { apa: settings.tableStyle === 'APA' }]}
          style:max-width="{PAGE_SIZES[settings.paper].width}pt"
          style:padding="min(7%, {MARGIN}pt)"
        >
          <Blocks blocks={opening} />
          {#each parts as { id, model, item } (`${id} ${model}`)}
            {#if item}<ItemPreview {id} {item} {contents} {...layout} />{:else}<SectionPreview
                {id}
                {model}
                {...layout}
              />{/if}
          {:else}
            <p class="muted">Tick a section on the left to add it to the report.</p>
          {/each}
        </article>
      {/snippet}
    </Answer>
  </section>
</div>

<style>
  .report {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .side {
    position: relative;
    flex: 0 0 min(280px, 40vw);
    padding: 14px;
    overflow: auto;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  .page {
    outline-offset: -2px;
  }
  article {
    --table-size: 11.5px;
    width: 100%;
    min-height: 60vh;
    margin: 0 auto;
    border: 1px solid var(--border);
    background: var(--surface);
    box-shadow: 0 1px 4px rgb(20 28 48 / 8%);
  }
  /* Zoomed in, there is room for only one column. */
  @media (width < 800px) {
    .report {
      display: block;
      overflow: auto;
    }
    .side,
    .page {
      overflow: visible;
    }
  }
  p {
    margin-top: 1em;
  }
</style>
