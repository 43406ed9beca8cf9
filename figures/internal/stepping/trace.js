// Decodes the payload of encode.go, and answers queries about the trace. Lines are joined when this is
// embedded, so end every statement with a semicolon and give comments their own lines.
const LINE_STEP = 0, CALL_STEP = 1, RETURN_STEP = 2, PANIC_STEP = 3;

const decodeTrace = data => {
  const frames = data.frames.map(([index, parent, callLine, depth, goroutine], id) => ({...data.functions[index], id, parent, callLine, depth, goroutine}));
  const values = data.values.map(value => {
    if (typeof value == 'string') return {text: value};
    if (value.object) return value;
    return {names: [], ...data.types[value[0]], length: value[1], children: value.slice(2)};
  });
  // histories holds the [step index, value id] pairs of each scope and object.
  const histories = new Map();
  const steps = data.steps.map(([frameID, line, picture, ...pairs], index) => {
    const step = {frame: frames[frameID], line, picture, kind: LINE_STEP};
    for (let i = 0; i < pairs.length; i += 2) {
      const key = pairs[i];
      if (key < 0) step[['kind', 'results', 'outputCount', 'omittedBefore', 'isPartial'][-1 - key]] = pairs[i + 1];
      else (histories.get(key) ?? histories.set(key, []).get(key)).push([index, pairs[i + 1]]);
    }
    return step;
  });
  const getValueAt = (key, index) => values[histories.get(key)?.findLast(entry => entry[0] <= index)?.[1] || -1];

  // findStep returns the index of the nearest step from start in direction (1 or -1) that matches, or -1.
  const findStep = (start, direction, isMatch) => {
    for (let index = start + direction; steps[index]; index += direction) if (isMatch(steps[index])) return index;
    return -1;
  };
  return {
    frames, values, steps, findStep,
    getScope: (frame, index) => getValueAt(2 * frame.id, index),
    getObject: (pointer, index) => getValueAt(2 * pointer.object + 1, index),
    // listStack returns the frames of a step, innermost first, with the line that each has reached.
    listStack: ({frame, line}) => {
      const stack = [];
      for (; frame.id; line = frame.callLine, frame = frames[frame.parent]) stack.push({frame, line});
      return stack;
    },
  };
};
