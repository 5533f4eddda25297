package clang

// Kind is a CXCursorKind.
type Kind int32

// The kinds of cursor.
const (
	UnexposedDecl            Kind = 1
	StructDecl               Kind = 2
	UnionDecl                Kind = 3
	ClassDecl                Kind = 4
	FieldDecl                Kind = 6
	EnumConstantDecl         Kind = 7
	FunctionDecl             Kind = 8
	VarDecl                  Kind = 9
	ParmDecl                 Kind = 10
	TypedefDecl              Kind = 20
	Method                   Kind = 21
	Namespace                Kind = 22
	LinkageSpec              Kind = 23
	Constructor              Kind = 24
	Destructor               Kind = 25
	ConversionFunction       Kind = 26
	NonTypeTemplateParameter Kind = 28
	FunctionTemplate         Kind = 30
	ClassTemplate            Kind = 31
	PartialSpecialization    Kind = 32
	TypeAliasDecl            Kind = 36
	TypeRef                  Kind = 43
	BaseSpecifier            Kind = 44
	TemplateRef              Kind = 45
	NamespaceRef             Kind = 46
	MemberRef                Kind = 47
	VariableRef              Kind = 50
	firstInvalid             Kind = 70
	lastInvalid              Kind = 73
	UnexposedExpr            Kind = 100
	DeclRefExpr              Kind = 101
	MemberRefExpr            Kind = 102
	CallExpr                 Kind = 103
	IntegerLiteral           Kind = 106
	FloatingLiteral          Kind = 107
	ImaginaryLiteral         Kind = 108
	StringLiteral            Kind = 109
	CharacterLiteral         Kind = 110
	ParenExpr                Kind = 111
	UnaryOperator            Kind = 112
	SubscriptExpr            Kind = 113
	BinaryOperator           Kind = 114
	CompoundAssignOperator   Kind = 115
	ConditionalOperator      Kind = 116
	CStyleCastExpr           Kind = 117
	CompoundLiteralExpr      Kind = 118
	InitListExpr             Kind = 119
	AddrLabelExpr            Kind = 120
	StmtExpr                 Kind = 121
	GenericSelectionExpr     Kind = 122
	GNUNullExpr              Kind = 123
	StaticCastExpr           Kind = 124
	DynamicCastExpr          Kind = 125
	ReinterpretCastExpr      Kind = 126
	FunctionalCastExpr       Kind = 128
	TypeidExpr               Kind = 129
	BoolLiteral              Kind = 130
	NullPtrLiteral           Kind = 131
	ThisExpr                 Kind = 132
	ThrowExpr                Kind = 133
	NewExpr                  Kind = 134
	DeleteExpr               Kind = 135
	SizeofExpr               Kind = 136
	SizeOfPackExpr           Kind = 143
	LambdaExpr               Kind = 144
	ConceptExpr              Kind = 153
	RequiresExpr             Kind = 154
	ParenListInitExpr        Kind = 155
	UnexposedStmt            Kind = 200
	LabelStmt                Kind = 201
	CompoundStmt             Kind = 202
	CaseStmt                 Kind = 203
	DefaultStmt              Kind = 204
	IfStmt                   Kind = 205
	SwitchStmt               Kind = 206
	WhileStmt                Kind = 207
	DoStmt                   Kind = 208
	ForStmt                  Kind = 209
	GotoStmt                 Kind = 210
	IndirectGotoStmt         Kind = 211
	ContinueStmt             Kind = 212
	BreakStmt                Kind = 213
	ReturnStmt               Kind = 214
	AsmStmt                  Kind = 215
	TryStmt                  Kind = 224
	RangeForStmt             Kind = 225
	NullStmt                 Kind = 230
	DeclStmt                 Kind = 231
	BitCastExpr              Kind = 280
	TranslationUnit          Kind = 350
	firstAttr                Kind = 400
	AnnotateAttr             Kind = 406
	ConstantAttr             Kind = 412
	DeviceAttr               Kind = 413
	GlobalAttr               Kind = 414
	HostAttr                 Kind = 415
	SharedAttr               Kind = 416
	lastAttr                 Kind = 499
	FriendDecl               Kind = 603
)

// IsExpr reports whether the kind is an expression's.
func (k Kind) IsExpr() bool { return k >= UnexposedExpr && k < UnexposedStmt || k == BitCastExpr }

// IsStmt reports whether the kind is that of a statement other than an expression.
func (k Kind) IsStmt() bool { return k >= UnexposedStmt && k < TranslationUnit && k != BitCastExpr }

// IsAttr reports whether the kind is an attribute's.
func (k Kind) IsAttr() bool { return k >= firstAttr && k <= lastAttr }

// IsRecord reports whether the kind is that of a struct, union or class.
func (k Kind) IsRecord() bool { return k >= StructDecl && k <= ClassDecl }

// IsFunction reports whether the kind is that of a function or a method of any sort.
func (k Kind) IsFunction() bool {
	return k == FunctionDecl || k == Method || k >= Constructor && k <= ConversionFunction
}

// TypeKind is a CXTypeKind.
type TypeKind int32

// The kinds of type.
const (
	Unexposed       TypeKind = 1
	Void            TypeKind = 2
	Bool            TypeKind = 3
	FirstUnsigned   TypeKind = 4
	LastUnsigned    TypeKind = 12
	LastSigned      TypeKind = 20
	Float           TypeKind = 21
	Double          TypeKind = 22
	LongDouble      TypeKind = 23
	NullPtr         TypeKind = 24
	Float128        TypeKind = 30
	Half            TypeKind = 31
	Float16         TypeKind = 32
	BFloat16        TypeKind = 39
	Ibm128          TypeKind = 40
	Complex         TypeKind = 100
	Pointer         TypeKind = 101
	LValueReference TypeKind = 103
	RValueReference TypeKind = 104
	Record          TypeKind = 105
	Enum            TypeKind = 106
	FunctionNoProto TypeKind = 110
	FunctionProto   TypeKind = 111
	ConstantArray   TypeKind = 112
	Vector          TypeKind = 113
	IncompleteArray TypeKind = 114
	VariableArray   TypeKind = 115
	ExtVector       TypeKind = 176
	Atomic          TypeKind = 177
	MemberPointer   TypeKind = 117
)
