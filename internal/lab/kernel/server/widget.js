// This script is appended to the live figures' script to form one module. It sends frame requests
// through anywidget's model.
export default {
  initialize({model}) {
    // Every page that shows the notebook receives every response, so each request has a correlation id.
    const pendingRequests = new Map();
    let hasReceivedMessage = false;
    model.on('msg:custom', ({requestID, frame, invalidated}) => {
      hasReceivedMessage = true;
      if (invalidated) redraw(model.get('figure'));
      pendingRequests.get(requestID)?.(frame);
      pendingRequests.delete(requestID);
    });
    // A model that took over two seconds to load, as on a busy page, drops all later messages, so
    // request a new widget.
    const onStatus = ({content}) => {
      if (!hasReceivedMessage && content.execution_state == 'idle') setTimeout(() => hasReceivedMessage || model.send({reopen: true}), 1000);
    };
    const disconnect = connect(model.get('figure'), input => new Promise(resolve => {
      const requestID = String(Math.random());
      pendingRequests.set(requestID, resolve);
      model.send({requestID, input}, {iopub: {status: onStatus}});
    }));
    // comm_live_update fires when the kernel restarts or exits.
    model.on('comm_live_update', disconnect);
    model.on('comm:close', disconnect);
    return disconnect;
  },
};
