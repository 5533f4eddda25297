package clang

import "unsafe"

// api holds libclang's functions.
type api struct {
	createIndex         func(excludePrecompiled, displayDiagnostics int32) uintptr
	toggleCrashRecovery func(uint32)
	getClangVersion     func() cxString
	getCString          func(cxString) unsafe.Pointer
	disposeString       func(cxString)

	parse             func(index uintptr, path string, args **byte, nargs int32, unsaved *cxUnsavedFile, nunsaved, options uint32, unit *uintptr) int32
	disposeUnit       func(uintptr)
	unitCursor        func(uintptr) cxCursor
	getFile           func(unit uintptr, path string) uintptr
	locationForOffset func(unit, file uintptr, offset uint32) cxLocation
	getToken          func(unit uintptr, at cxLocation) *cxToken
	tokenSpelling     func(unit uintptr, token cxToken) cxString
	disposeTokens     func(unit uintptr, tokens *cxToken, n uint32)

	numDiagnostics      func(unit uintptr) uint32
	getDiagnostic       func(unit uintptr, i uint32) uintptr
	diagnosticSeverity  func(uintptr) int32
	diagnosticSpelling  func(uintptr) cxString
	diagnosticLocation  func(uintptr) cxLocation
	disposeDiagnostic   func(uintptr)
	diagnosticRange     func(diagnostic uintptr, i uint32) cxRange
	childDiagnostics    func(diagnostic uintptr) uintptr
	numDiagnosticsInSet func(set uintptr) uint32
	diagnosticInSet     func(set uintptr, i uint32) uintptr

	visitChildren        func(c cxCursor, visitor, data uintptr) uint32
	cursorSpelling       func(cxCursor) cxString
	cursorUSR            func(cxCursor) cxString
	cursorType           func(cxCursor) cxType
	cursorExtent         func(cxCursor) cxRange
	cursorLocation       func(cxCursor) cxLocation
	referenced           func(cxCursor) cxCursor
	definition           func(cxCursor) cxCursor
	canonicalCursor      func(cxCursor) cxCursor
	semanticParent       func(cxCursor) cxCursor
	specializedTemplate  func(cxCursor) cxCursor
	initializer          func(cxCursor) cxCursor
	isDefinition         func(cxCursor) int32
	linkage              func(cxCursor) int32
	hasGlobalStorage     func(cxCursor) int32
	hasExternalStorage   func(cxCursor) int32
	hasAttrs             func(cxCursor) int32
	isInlined            func(cxCursor) int32
	isInlineNamespace    func(cxCursor) int32
	isAnonymousRecord    func(cxCursor) int32
	isBitField           func(cxCursor) int32
	enumeratorValue      func(cxCursor) int64
	isDynamicCall        func(cxCursor) int32
	isStatic             func(cxCursor) int32
	isConst              func(cxCursor) int32
	isVirtual            func(cxCursor) int32
	isPureVirtual        func(cxCursor) int32
	accessSpecifier      func(cxCursor) int32
	isDefaulted          func(cxCursor) int32
	isDefaultConstructor func(cxCursor) int32
	numArguments         func(cxCursor) int32
	argument             func(cxCursor, uint32) cxCursor
	numTemplateArgsOf    func(cxCursor) int32
	templateArgOf        func(cxCursor, uint32) cxType
	offsetOfField        func(cxCursor) int64
	overridden           func(c cxCursor, list **cxCursor, n *uint32)
	disposeOverridden    func(*cxCursor)
	evaluate             func(cxCursor) uintptr
	resultKind           func(uintptr) int32
	resultInt            func(uintptr) int64
	disposeResult        func(uintptr)

	typeSpelling    func(cxType) cxString
	canonicalType   func(cxType) cxType
	pointeeType     func(cxType) cxType
	elementType     func(cxType) cxType
	valueType       func(cxType) cxType
	resultType      func(cxType) cxType
	typeDeclaration func(cxType) cxCursor
	arraySize       func(cxType) int64
	aliasedType     func(cxCursor) cxType
	sizeOf          func(cxType) int64
	alignOf         func(cxType) int64
	isConstType     func(cxType) int32
	isVolatileType  func(cxType) int32
	isPOD           func(cxType) int32
	numArgTypes     func(cxType) int32
	argType         func(cxType, uint32) cxType
	numTemplateArgs func(cxType) int32
	templateArg     func(cxType, uint32) cxType
	visitFields     func(t cxType, visitor, data uintptr) uint32

	// These are nil in older versions.
	binaryOperator func(cxCursor) int32
	visitBases     func(t cxType, visitor, data uintptr) uint32
	offsetOfBase   func(class, base cxCursor) int64
}

// required maps each symbol to a pointer to its function.
func (a *api) required() map[string]any {
	return map[string]any{
		"clang_createIndex":         &a.createIndex,
		"clang_toggleCrashRecovery": &a.toggleCrashRecovery,
		"clang_getClangVersion":     &a.getClangVersion,
		"clang_getCString":          &a.getCString,
		"clang_disposeString":       &a.disposeString,

		"clang_parseTranslationUnit2":    &a.parse,
		"clang_disposeTranslationUnit":   &a.disposeUnit,
		"clang_getTranslationUnitCursor": &a.unitCursor,
		"clang_getFile":                  &a.getFile,
		"clang_getLocationForOffset":     &a.locationForOffset,
		"clang_getToken":                 &a.getToken,
		"clang_getTokenSpelling":         &a.tokenSpelling,
		"clang_disposeTokens":            &a.disposeTokens,

		"clang_getNumDiagnostics":      &a.numDiagnostics,
		"clang_getDiagnostic":          &a.getDiagnostic,
		"clang_getDiagnosticSeverity":  &a.diagnosticSeverity,
		"clang_getDiagnosticSpelling":  &a.diagnosticSpelling,
		"clang_getDiagnosticLocation":  &a.diagnosticLocation,
		"clang_disposeDiagnostic":      &a.disposeDiagnostic,
		"clang_getDiagnosticRange":     &a.diagnosticRange,
		"clang_getChildDiagnostics":    &a.childDiagnostics,
		"clang_getNumDiagnosticsInSet": &a.numDiagnosticsInSet,
		"clang_getDiagnosticInSet":     &a.diagnosticInSet,

		"clang_visitChildren":                       &a.visitChildren,
		"clang_getCursorSpelling":                   &a.cursorSpelling,
		"clang_getCursorUSR":                        &a.cursorUSR,
		"clang_getCursorType":                       &a.cursorType,
		"clang_getCursorExtent":                     &a.cursorExtent,
		"clang_getCursorLocation":                   &a.cursorLocation,
		"clang_getCursorReferenced":                 &a.referenced,
		"clang_getCursorDefinition":                 &a.definition,
		"clang_getCanonicalCursor":                  &a.canonicalCursor,
		"clang_getCursorSemanticParent":             &a.semanticParent,
		"clang_getSpecializedCursorTemplate":        &a.specializedTemplate,
		"clang_Cursor_getVarDeclInitializer":        &a.initializer,
		"clang_isCursorDefinition":                  &a.isDefinition,
		"clang_getCursorLinkage":                    &a.linkage,
		"clang_Cursor_hasVarDeclGlobalStorage":      &a.hasGlobalStorage,
		"clang_Cursor_hasVarDeclExternalStorage":    &a.hasExternalStorage,
		"clang_Cursor_hasAttrs":                     &a.hasAttrs,
		"clang_Cursor_isFunctionInlined":            &a.isInlined,
		"clang_Cursor_isInlineNamespace":            &a.isInlineNamespace,
		"clang_Cursor_isAnonymousRecordDecl":        &a.isAnonymousRecord,
		"clang_Cursor_isBitField":                   &a.isBitField,
		"clang_getEnumConstantDeclValue":            &a.enumeratorValue,
		"clang_Cursor_isDynamicCall":                &a.isDynamicCall,
		"clang_CXXMethod_isStatic":                  &a.isStatic,
		"clang_CXXMethod_isConst":                   &a.isConst,
		"clang_getCXXAccessSpecifier":               &a.accessSpecifier,
		"clang_CXXMethod_isPureVirtual":             &a.isPureVirtual,
		"clang_CXXMethod_isVirtual":                 &a.isVirtual,
		"clang_CXXMethod_isDefaulted":               &a.isDefaulted,
		"clang_CXXConstructor_isDefaultConstructor": &a.isDefaultConstructor,
		"clang_Cursor_getNumArguments":              &a.numArguments,
		"clang_Cursor_getArgument":                  &a.argument,
		"clang_Cursor_getNumTemplateArguments":      &a.numTemplateArgsOf,
		"clang_Cursor_getTemplateArgumentType":      &a.templateArgOf,
		"clang_Cursor_getOffsetOfField":             &a.offsetOfField,
		"clang_getOverriddenCursors":                &a.overridden,
		"clang_disposeOverriddenCursors":            &a.disposeOverridden,
		"clang_Cursor_Evaluate":                     &a.evaluate,
		"clang_EvalResult_getKind":                  &a.resultKind,
		"clang_EvalResult_getAsLongLong":            &a.resultInt,
		"clang_EvalResult_dispose":                  &a.disposeResult,

		"clang_getTypeSpelling":                &a.typeSpelling,
		"clang_getCanonicalType":               &a.canonicalType,
		"clang_getPointeeType":                 &a.pointeeType,
		"clang_getElementType":                 &a.elementType,
		"clang_Type_getValueType":              &a.valueType,
		"clang_getResultType":                  &a.resultType,
		"clang_getTypeDeclaration":             &a.typeDeclaration,
		"clang_getArraySize":                   &a.arraySize,
		"clang_getTypedefDeclUnderlyingType":   &a.aliasedType,
		"clang_Type_getSizeOf":                 &a.sizeOf,
		"clang_Type_getAlignOf":                &a.alignOf,
		"clang_isVolatileQualifiedType":        &a.isVolatileType,
		"clang_isConstQualifiedType":           &a.isConstType,
		"clang_isPODType":                      &a.isPOD,
		"clang_getNumArgTypes":                 &a.numArgTypes,
		"clang_getArgType":                     &a.argType,
		"clang_Type_getNumTemplateArguments":   &a.numTemplateArgs,
		"clang_Type_getTemplateArgumentAsType": &a.templateArg,
		"clang_Type_visitFields":               &a.visitFields,
	}
}

func (a *api) optional() map[string]any {
	return map[string]any{
		"clang_getCursorBinaryOperatorKind": &a.binaryOperator,
		"clang_visitCXXBaseClasses":         &a.visitBases,
		"clang_getOffsetOfBase":             &a.offsetOfBase,
	}
}
