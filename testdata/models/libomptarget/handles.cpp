// LLVM 12's handle, whose Queue tells whether there is anything to wait for.
struct __tgt_async_info { void *Queue = nullptr; };
struct DeviceTy {
  int submitData(void *to, void *from, long size, __tgt_async_info *info);
  int synchronize(__tgt_async_info *info);
};

int guarded_wait(DeviceTy &device, void *to, __tgt_async_info *info) {
  long value = 1;
  if (device.submitData(to, &value, sizeof value, info))
    return 1;
  return info && info->Queue ? device.synchronize(info) : 0;
}

int handle_has_no_destructor(DeviceTy &device, void *to) {
  long value = 1;
  __tgt_async_info info;
  return device.submitData(to, &value, sizeof value, &info); // want: async-local-escape error
}
