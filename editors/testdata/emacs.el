;;; emacs.el --- Uses omplint in Emacs, and prints what it sees  -*- lexical-binding: t -*-

(require 'flymake)
(require 'seq)

;; A batch run does not activate packages.
(package-initialize)

(defun await (what condition)
  "Run timers and read from processes until CONDITION holds, or fail for WHAT."
  (let ((deadline (+ (float-time) 60)))
    (while (not (funcall condition))
      (when (> (float-time) deadline)
        (error "Timed out waiting for %s" what))
      (accept-process-output nil 0.05))))

(defun say (label text)
  (princ (format "%s: %s\n" label text)))

(defun try-client (fix hover)
  "Go to the finding, call FIX, wait for the finding to go, and print what HOVER returns."
  ;; Flymake would wait for a window and for idle time, and a batch run has neither.
  (let ((diagnostics (lambda () (flymake-start) (flymake-diagnostics))))
    (await "a diagnostic" diagnostics)
    (let ((diagnostic (car (flymake-diagnostics))))
      (say "flagged" (buffer-substring (flymake-diagnostic-beg diagnostic) (flymake-diagnostic-end diagnostic)))
      (goto-char (flymake-diagnostic-beg diagnostic)))
    (funcall fix)
    (say "fixed" (buffer-substring (line-beginning-position) (line-end-position)))
    (let (text)
      (await "the hover" (lambda () (string-match-p "what this directive does" (setq text (funcall hover)))))
      (say "hover" text))
    (await "the finding to go" (lambda () (not (funcall diagnostics))))))

(defun try-eglot ()
  (require 'eglot)
  (find-file "scale.c")
  (apply #'eglot (eglot--guess-contact))
  (try-client
   (lambda ()
     (let ((last-nonmenu-event ?a)
           (completing-read-function (lambda (_prompt choices &rest _) (caar choices))))
       (eglot-code-actions (point) (point) nil t)
       (eglot--signal-textDocument/didChange)))
   (lambda ()
     (let (text)
       (eglot-hover-eldoc-function (lambda (hover &rest _) (setq text hover)))
       (await "an answer" (lambda () text))
       text))))

(defun try-lsp-mode ()
  (require 'lsp-mode)
  (setq lsp-auto-guess-root t
        lsp-client-packages nil
        lsp-debounce-full-sync-notifications nil
        lsp-diagnostics-provider :flymake
        lsp-enable-snippet nil)
  (find-file "scale.c")
  (setq-local flymake-diagnostic-functions nil) ; C mode's own would run make
  (lsp)
  (try-client
   (lambda () (lsp-execute-code-action (seq-first (lsp-code-actions-at-point))))
   (lambda ()
     (lsp-describe-thing-at-point)
     (with-current-buffer "*lsp-help*" (buffer-string)))))
