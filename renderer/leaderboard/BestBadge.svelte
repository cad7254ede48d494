<span class="badge" title="The verdict’s model: it predicts left-out rows best">Best</span>

<style>
  .badge {
    flex: none;
    padding: 0 6px;
    border-radius: 8px;
    background: var(--good-surface);
    color: var(--good-text);
    font-size: 11px;
    font-weight: 400;
  }
</style>
