-- Opens the file that it is given in Neovim, and prints the diagnostics of all files as omplint would.

vim.cmd.edit(arg[1])
assert(vim.wait(120000, function() return #vim.diagnostic.get() > 0 end, 20), "timed out waiting for a diagnostic")
for _, d in ipairs(vim.diagnostic.get()) do
  local file = vim.fs.basename(vim.api.nvim_buf_get_name(d.bufnr))
  local level = vim.diagnostic.severity[d.severity]:lower()
  print(("%s:%d:%d: %s: %s [%s]"):format(file, d.lnum + 1, d.col + 1, level, d.message:match("[^\n]*"), d.code))
end
