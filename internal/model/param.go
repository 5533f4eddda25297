package model

// Param is a pattern for one parameter's type.
type Param struct{ Pattern string }
