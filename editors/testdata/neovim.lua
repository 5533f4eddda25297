-- Uses omplint in Neovim, and prints what it sees.

---@param what string
---@param condition fun(): any
local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "timed out waiting for " .. what)
end

---@param label string
---@param text string
local function say(label, text)
  io.write(label, ": ", text, "\n")
end

---@param title string a pattern
local function take_action(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:match(title) ~= nil end })
end

vim.cmd.edit("scale.c")
local source = vim.api.nvim_get_current_buf()
await("a diagnostic", function() return #vim.diagnostic.get(source) > 0 end)
local d = vim.diagnostic.get(source)[1]
say("flagged", vim.api.nvim_buf_get_text(source, d.lnum, d.col, d.end_lnum, d.end_col, {})[1])
vim.api.nvim_win_set_cursor(0, { d.lnum + 1, d.col })

take_action("^Explain")
await("the rule's page", function() return vim.bo.filetype == "markdown" end)
say("page", vim.fn.getline(1))

vim.cmd.buffer(source)
vim.api.nvim_win_set_cursor(0, { d.lnum + 1, d.col })
take_action("%f[%w]omp%f[%W]")
await("the finding to go", function() return vim.bo.modified and #vim.diagnostic.get(source) == 0 end)
say("fixed", vim.fn.getline(d.lnum + 1))

vim.lsp.buf.hover()
await("the hover", function() return vim.b.lsp_floating_preview ~= nil end)
say("hover", table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true), "\n"))
