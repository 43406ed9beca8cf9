// Keyboard capture, shared by players and live figures. Lines are joined when this is
// embedded, so end every statement with a semicolon and give comments their own lines.

// hasModifier ignores Shift, which a user may press together with an arrow key.
const hasModifier = event => event.ctrlKey || event.metaKey || event.altKey;

// isNativeKey reports whether the browser's default action for a keydown event must run.
const isNativeKey = ({key, target}) => /^(Tab|F\d+)$/.test(key) ||
  target.matches('button') && [' ', 'Enter'].includes(key) ||
  target.matches('input') && /^(Arrow|Page|Home|End)/.test(key);

// captureKeyboard keeps unmodified keys from leaving root while the focus is inside it, because
// JupyterLab binds single letters to commands that delete cells. Shift+Enter still runs the cell.
// handleKey(event, isNative) gets each captured key. Escape moves the focus to an ancestor of host.
const captureKeyboard = (root, host, handleKey) => root.addEventListener('keydown', event => {
  if (hasModifier(event) || event.shiftKey && event.key == 'Enter') return;
  if (event.key == 'Escape') {
    event.target.blur();
    host.closest('[tabindex]')?.focus({preventScroll: true});
    return;
  }
  const isNative = isNativeKey(event);
  event.stopPropagation();
  if (!isNative) event.preventDefault();
  handleKey(event, isNative);
});
