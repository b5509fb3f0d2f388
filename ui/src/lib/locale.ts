// Under LANG=C the web view reports a language that Intl rejects, and uPlot throws as it loads.
Object.defineProperty(navigator, "language", { value: "zh-CN" });
