<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import FileUp from '@lucide/svelte/icons/file-up';
  import type { Snippet } from 'svelte';
  import { EXAMPLES } from '../../core/project/examples/catalogue';
  import { act } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import { onMenu } from './menu';

  const { children }: { children: Snippet } = $props();
  const recent = act('recentFiles', {});
</script>

<main>
  {@render children()}
  <div class="page">
    <div class="welcome">
      <div class="brand">
        <h1>Fitbench</h1>
        <p class="muted lead">
          Build regression models by clicking, compare them fairly, and see which one predicts.
        </p>
      </div>
      <section class="drop" aria-label="Open data">
        <FileUp size={26} />
        <p class="invitation">Drop a data file here</p>
        <p class="muted">
          CSV or other text, Excel, OpenDocument, SPSS, Stata, SAS, R, Parquet, or a Fitbench project
        </p>
        <div class="buttons">
          <Button variant="primary" onclick={() => act('open', {})}>Open a file…</Button>
          <Button onclick={() => act('newProject', {})}>Type or paste data</Button>
          <Button onclick={() => onMenu('New experiment')}>New experiment…</Button>
        </div>
      </section>
      {#await recent then files}
        {#if files?.length}
          <section class="stack" aria-label="Recent files">
            <h2 class="caption">Recent files</h2>
            <div class="grid">
              {#each files.slice(0, 6) as file (file.path)}
                <button
                  class="tile recent"
                  title={file.path}
                  onclick={() => act('openRecent', { path: file.path })}
                >
                  <Clock size={14} /><span class="truncate">{file.name}</span>
                </button>
              {/each}
            </div>
          </section>
        {/if}
      {/await}
      <section class="stack" aria-label="Examples">
        <h2 class="caption">Examples</h2>
        <div class="grid">
          {#each EXAMPLES as { id, title, description, credit } (id)}
            <button class="tile example" onclick={() => act('openExample', { id })}>
              <strong>{title}</strong>
              <span>{description}</span>
              <small class="muted">{credit}</small>
            </button>
          {/each}
        </div>
      </section>
    </div>
  </div>
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .welcome {
    display: grid;
    gap: 22px;
    width: min(900px, 100%);
    margin: auto;
    padding: 12px 0;
  }
  .brand {
    padding-left: 68px;
    background: url('../../build/icon.svg') left center / 56px no-repeat;
  }
  h1 {
    font-size: 26px;
    letter-spacing: -0.02em;
  }
  .lead {
    font-size: 14px;
  }
  .drop {
    display: grid;
    justify-items: center;
    gap: 4px;
    padding: 24px;
    border: 1.5px dashed var(--border-strong);
    border-radius: 12px;
    background: var(--surface);
    color: var(--accent);
    text-align: center;
  }
  .invitation {
    color: var(--text);
    font-size: 15px;
    font-weight: 600;
  }
  .buttons {
    --control-height: 32px;
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 8px;
    margin-top: 10px;
    color: var(--text);
  }
  .stack {
    gap: 8px;
  }
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
    gap: 10px;
  }
  .tile {
    display: flex;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
    text-align: left;
  }
  .tile:hover {
    border-color: var(--accent);
  }
  .recent {
    align-items: center;
    gap: 8px;
    padding: 8px 14px;
  }
  .example {
    flex-direction: column;
    gap: 3px;
    padding: 12px 14px;
  }
  strong {
    color: var(--accent-text);
    font-weight: 600;
  }
  small {
    margin-top: auto;
    padding-top: 4px;
    font-size: 11px;
  }
</style>
