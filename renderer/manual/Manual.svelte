<script lang="ts">
  import { drawTopic, topics } from './topics';

  let place = $state('');
  let search = $state('');
  const topic = $derived(topics.find(({ id }) => id === place.split('/')[0]) ?? topics[0]);
  const found = $derived(
    topics.filter(({ markdown }) => markdown.toLowerCase().includes(search.trim().toLowerCase())),
  );

  function show(main: HTMLElement): void {
    main.replaceChildren(drawTopic(topic));
    (document.getElementById(place) ?? document.body).scrollIntoView();
  }
</script>

<svelte:window onhashchange={() => (place = decodeURIComponent(location.hash.slice(1)))} />

<nav aria-label="Topics">
  <input type="search" aria-label="Search the manual" placeholder="Search the manual" bind:value={search} />
  {#each found as { id, title } (id)}
    <a href="#{id}" aria-current={id === topic.id ? 'page' : undefined}>{title}</a>
  {:else}
    <p class="muted">No page mentions that.</p>
  {/each}
</nav>
<main {@attach show}></main>

<style>
  :global(body) {
    display: grid;
    grid-template-columns: 240px minmax(0, 1200px);
    overflow: auto;
    background: var(--surface);
  }
  nav {
    position: sticky;
    top: 0;
    display: grid;
    align-content: start;
    gap: 2px;
    height: 100vh;
    padding: 16px 12px;
    overflow: auto;
    border-right: 1px solid var(--border);
    background: var(--surface-sunken);
  }
  input {
    height: var(--control-height);
    margin-bottom: 10px;
    padding: 0 8px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }
  a {
    padding: 5px 8px;
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    background: var(--surface-hover);
  }
  a[aria-current] {
    background: var(--accent-soft);
    color: var(--accent-text);
  }
  main {
    padding: 24px 36px 60px;
    font-size: 14px;
    line-height: 1.6;
    user-select: text;
  }
  main :global {
    > * {
      max-width: 760px;
      margin: 0 0 12px;
    }
    > :has(img),
    pre {
      max-width: none;
    }
    h1 {
      font-size: 24px;
    }
    h2,
    h3 {
      margin: 26px 0 8px;
      scroll-margin-top: 20px;
    }
    h2 {
      font-size: 17px;
    }
    ul,
    ol {
      padding-left: 22px;
      list-style: revert;
    }
    a {
      color: var(--accent-text);
    }
    img {
      max-width: 100%;
      border: 1px solid var(--border);
    }
    code {
      font: 0.9em var(--font-mono);
    }
    :not(pre) > code {
      display: inline-block;
      padding: 0 4px;
      border-radius: 4px;
      background: var(--surface-sunken);
      line-height: 1.5;
    }
    pre {
      padding: 10px 12px;
      border-radius: var(--radius);
      background: var(--surface-sunken);
      white-space: pre-wrap;
      text-indent: 2em hanging each-line;
    }
    table {
      width: 100%;
      margin-bottom: 20px;
      border-collapse: collapse;
      font-variant-numeric: normal;
    }
    th,
    td {
      padding: 5px 16px 5px 0;
      border-bottom: 1px solid var(--border);
      vertical-align: top;
    }
    th:not([align]) {
      text-align: left;
    }
  }
</style>
