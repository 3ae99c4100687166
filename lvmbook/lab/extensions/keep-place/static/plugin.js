// Run All Cells would take the reader to the end of the chapter, and no setting prevents that.

const topOf = (node) => node.getBoundingClientRect().top;

function keepingPlace(notebook, run) {
  const view = notebook.outerNode;
  // Figures vanish and come back during a run, so it is the prose that we hold still.
  const cell = notebook.widgets.find(
    ({ model, node }) => model.type === "markdown" && topOf(node) >= topOf(view),
  );
  if (!cell) return run();
  const before = topOf(cell.node);
  const running = run();
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  // JupyterLab has asked to scroll, but has not yet done so. A later request replaces that one.
  notebook.scrollToItem(notebook.activeCellIndex).then(
    () => view.scrollBy(0, topOf(cell.node) - before),
    () => {},
  );
  return running;
}

const plugin = {
  id: "keep-place:plugin",
  autoStart: true,
  activate({ commands, shell }) {
    // The signal for a command comes too late, when the figures have already gone.
    const execute = commands.execute.bind(commands);
    commands.execute = (id, options) => {
      const notebook = shell.currentWidget?.content;
      return id === "notebook:run-all-cells" && notebook?.outerNode
        ? keepingPlace(notebook, () => execute(id, options))
        : execute(id, options);
    };
  },
};

// The form in which JupyterLab loads a prebuilt extension. With no imports, ours needs no building.
(window._JUPYTERLAB ??= {})["keep-place"] = {
  init() {},
  get: () => () => ({ __esModule: true, default: plugin }),
};
