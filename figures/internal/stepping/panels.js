// The stepper's source, variable and call stack panels. All text is set with textContent or append, never
// as markup. Lines are joined when this is embedded, so end every statement with a semicolon and give
// comments their own lines.
const appendText = (parent, tag, className, text) => Object.assign(appendElement(parent, tag, className), {textContent: text});

// createSourcePanel returns a function that shows a line of a frame's file.
const createSourcePanel = (panel, files, trace, runToLine) => {
  const executedLines = new Set(trace.steps.map(step => step.frame.file + ':' + step.line));
  const listings = [];
  const createListing = fileIndex => {
    const element = document.createElement('div'), rows = {};
    for (const [line, tokens] of Object.entries(files[fileIndex].lines)) {
      const row = rows[line] = appendElement(element, 'div', 'bp-line', {'data-line': line});
      row.classList.toggle('bp-gap', !rows[line - 1]);
      const code = appendElement(row, 'span', tokens[0]?.startsWith('1//') && !tokens[0].includes('\t') ? 'bp-doc' : '');
      code.style.setProperty('--indent', /^\t*/.exec(tokens[0]?.slice(1) ?? '')[0].length);
      for (const token of tokens) appendText(code, 'span', 'bp-syntax' + token[0], token.slice(1));
      if (executedLines.has(fileIndex + ':' + line)) {
        row.classList.add('bp-executed');
        row.onclick = event => getSelection().isCollapsed && runToLine(fileIndex, +line, event.shiftKey ? -1 : 1);
      }
    }
    return {element, rows};
  };
  let currentRow;
  // The row can be scrolled into view only while the panel has a size, which a hidden slide does not.
  const revealRow = () => {
    const top = currentRow?.offsetTop - panel.body.scrollTop, height = panel.body.clientHeight;
    if (top < height * 0.12 || top + currentRow?.offsetHeight > height * 0.85) panel.body.scrollTop += top - height * 0.35;
  };
  new ResizeObserver(revealRow).observe(panel.body);
  return (frame, line, marker) => {
    const {element, rows} = listings[frame.file] ??= createListing(frame.file);
    if (!element.parentNode) panel.body.replaceChildren(element);
    panel.heading.textContent = files[frame.file].name;
    currentRow?.removeAttribute('aria-current');
    currentRow = rows[line];
    currentRow?.setAttribute('aria-current', 'step');
    panel.body.dataset.marker = marker;
    revealRow();
  };
};

// listMembers returns the fields, elements or entries of value. Each has the member of oldValue with the same name.
const listMembers = (trace, value, oldValue) => (value?.children ?? []).map((id, i) => {
  const oldIndex = value.kind == 'list' ? i : oldValue?.names?.indexOf(value.names[i]);
  return {name: value.kind == 'list' ? `[${i}]` : value.names[i], value: trace.values[id], oldValue: trace.values[oldValue?.children?.[oldIndex]]};
});

// appendValue appends value on one line of about budget.length characters. If isCompared, it marks the
// parts that differ from oldValue.
const appendValue = (parent, trace, value, oldValue, isCompared, budget) => {
  if (isCompared && value != oldValue && !(value.children && oldValue?.children)) {
    parent = appendElement(parent, 'mark');
    isCompared = false;
  }
  const write = text => { parent.append(text); budget.length -= text.length; };
  if (!value.children) return write(value.text);
  const isList = value.kind == 'list', members = listMembers(trace, value, oldValue);
  write(isList ? '[' : '{');
  let count = 0;
  for (; count < members.length && budget.length > 0; count++) {
    const member = members[count];
    write((count ? ', ' : '') + (isList || !member.name ? '' : member.name + ': '));
    // A field that is a list of structs would use the whole line, so only its length is shown.
    const isAbbreviated = !isList && member.value.kind == 'list' && trace.values[member.value.children[0]]?.children;
    if (isAbbreviated) budget.length -= appendText(parent, isCompared && member.value != member.oldValue ? 'mark' : 'span', '', `[len ${member.value.length}]`).textContent.length;
    else appendValue(parent, trace, member.value, member.oldValue, isCompared, budget);
  }
  if (count < Math.max(members.length, value.length)) {
    const hasHiddenChange = isCompared && members.slice(count).some(member => member.value != member.oldValue);
    write(count ? ', ' : '');
    appendText(parent, hasHiddenChange ? 'mark' : 'span', '', !isList ? '…' : count ? `… ${value.length - count} more` : `len ${value.length}`);
  }
  write(isList ? ']' : '}');
};

const formatValue = (trace, value) => {
  const element = document.createElement('span');
  appendValue(element, trace, value, null, false, {length: 50});
  return element.textContent;
};

// describeChange returns the innermost parts of value that differ from oldValue, such as "keys[2] = 7".
const describeChange = (trace, path, value, oldValue) => {
  const members = listMembers(trace, value, oldValue).filter(member => member.value != member.oldValue);
  if (members.length && members.length <= 2 && value.length == oldValue?.length && value.kind == oldValue.kind) {
    const formatPath = name => path + (value.kind == 'list' ? name : value.kind == 'map' ? `[${name}]` : '.' + name);
    return members.map(member => describeChange(trace, formatPath(member.name), member.value, member.oldValue)).join(', ');
  }
  const text = formatValue(trace, value);
  return text.length > 50 ? `${path} has a new value` : `${path} = ${text}`;
};

// createVariablePanel returns a function that shows a frame's variables at a step, and returns a description
// of each that has changed since the frame's previous step.
const createVariablePanel = (panel, trace) => {
  const expandedPaths = new Set();
  const showVariables = (frame, index) => {
    const oldIndex = trace.findStep(index, -1, step => step.frame == frame), changes = [];
    const isCompared = oldIndex >= 0 && !trace.steps[oldIndex].isPartial == !trace.steps[index].isPartial;
    const appendRow = ({name, value, oldValue}, parentPath, depth, isCompared) => {
      const path = parentPath + '/' + name, row = appendElement(panel.body, 'div', 'bp-variable');
      const content = value.object ? trace.getObject(value, index) : value;
      const oldContent = value.object ? value == oldValue && trace.getObject(value, oldIndex) : oldValue;
      const isContentCompared = isCompared && !!oldContent, isExpandable = content?.children?.length > 0;
      const isExpanded = isExpandable && expandedPaths.has(path);
      const label = isExpandable ? appendButton(row) : appendElement(row, 'span'), text = appendElement(row, 'span');
      label.textContent = name;
      row.style.paddingLeft = depth * 14 + 'px';
      if (value.object || !isExpanded) appendValue(text, trace, value, oldValue, isCompared, {length: 70});
      if (value.object && content && !isExpanded) {
        text.append(' ');
        appendValue(text, trace, content, oldContent, isContentCompared, {length: 46});
      }
      if (isCompared && (value != oldValue || content != oldContent && isContentCompared)) {
        row.classList.add('bp-changed');
        if (!depth) changes.push(value == oldValue ? describeChange(trace, content.kind == 'struct' ? name : `(*${name})`, content, oldContent) : describeChange(trace, name, value, oldValue));
      }
      if (!isExpandable) return;
      label.dataset.key = path;
      label.ariaExpanded = isExpanded;
      label.onclick = () => {
        if (!expandedPaths.delete(path)) expandedPaths.add(path);
        const {scrollTop} = panel.body;
        panel.preserveFocus(() => showVariables(frame, index));
        panel.body.scrollTop = scrollTop;
      };
      if (!isExpanded) return;
      for (const member of listMembers(trace, content, oldContent)) appendRow(member, path, depth + 1, isContentCompared);
      if (content.length > content.children.length) appendText(panel.body, 'div', 'bp-note', `${content.length - content.children.length} more were not recorded.`);
    };
    const scrollTop = panel.body.scrollTop, step = trace.steps[index], isInnermost = step.frame == frame;
    panel.body.replaceChildren();
    panel.heading.textContent = 'Variables of ' + frame.name;
    if (isInnermost) {
      const results = listMembers(trace, trace.values[step.results]);
      results.forEach((result, i) => appendRow({...result, name: 'result' + (results.length > 1 ? ' ' + (i + 1) : '')}, 'result', 0, false));
      for (const row of panel.body.children) row.classList.add('bp-returned');
    }
    for (const variable of listMembers(trace, trace.getScope(frame, index), trace.getScope(frame, oldIndex))) appendRow(variable, frame.name, 0, isCompared);
    if (step.isPartial) appendText(panel.body, 'div', 'bp-note', 'The run was long, so this step recorded only the numbers, booleans and strings of the innermost frame.');
    if (!panel.body.firstChild) appendText(panel.body, 'div', 'bp-note', 'None.');
    // The row of the result or of the last change must be in view, unless it is taller than the panel.
    const row = panel.body.querySelector('.bp-returned') ?? [...panel.body.querySelectorAll('.bp-changed')].at(-1);
    panel.body.scrollTop = row ? Math.min(row.offsetTop - 4, Math.max(scrollTop, row.offsetTop + row.offsetHeight + 4 - panel.body.clientHeight)) : scrollTop;
    return changes;
  };
  return showVariables;
};

// The recorder copies the variables of only this number of innermost frames.
const MAX_FRAMES = 16;

const showCallStack = (panel, stack, selectedIndex, selectFrame) => {
  panel.body.replaceChildren();
  panel.heading.textContent = 'Call stack' + (stack[0].frame.goroutine ? ' of goroutine ' + stack[0].frame.goroutine : '');
  stack.slice(0, MAX_FRAMES).forEach(({frame, line}, index) => {
    const button = appendButton(panel.body, 'bp-frame');
    button.dataset.key = index;
    button.ariaPressed = index == selectedIndex;
    button.onclick = () => selectFrame(index);
    appendText(button, 'span', '', frame.name);
    appendText(button, 'span', '', ' line ' + line);
  });
  if (stack.length > MAX_FRAMES) appendText(panel.body, 'div', 'bp-note', `${stack.length - MAX_FRAMES} more frames`);
};
